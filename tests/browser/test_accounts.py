from django.urls import reverse
from playwright.sync_api import expect

from tournament.services.accounts import invite_first_organiser


def join(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password1]", "megane-2002")
    page.fill("[name=password2]", "megane-2002")
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url(f"**{reverse('organiser:events')}")


def test_the_first_organiser_joins_and_invites_a_colleague_whose_link_works_once(open_page):
    owner = open_page(locale="en")
    join(owner, reverse("join", args=[invite_first_organiser()]), "河上小鉄")
    owner.goto(reverse("colleagues"))
    owner.get_by_role("button", name="Make an invitation link").click()
    link = owner.inner_text("#invitation-link")
    assert owner.evaluate("document.documentElement.scrollWidth") == 360

    join(open_page(locale="en"), link, "すけぞー")

    latecomer = open_page(locale="en")
    latecomer.goto(link)
    expect(latecomer.get_by_role("heading", level=1)).to_have_text("This invitation cannot be used")
