"""Pages that keep themselves up to date, when the network or the sign-in lets them down."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.events import ORGANISER, make_event, play
from tournament.services import events, referees

SILENT = "No connection. This may be out of date."


@pytest.fixture
def event(transactional_db, owner):
    return make_event(["Aoi", "Ren"], slug="cup", owner=owner)


@pytest.fixture
def page(open_page):
    page = open_page(locale="en")
    page.clock.install()
    return page


def sign_in(page):
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", "a long password")
    page.press("[name=password]", "Enter")


@pytest.mark.parametrize("path", ["/t/cup/", "/t/cup/projector/"])
def test_a_poll_that_hangs_times_out_says_so_and_goes_on(page, event, path):
    page.goto(path, wait_until="networkidle")
    page.route(lambda url: "/static/" not in url, lambda route: None)
    notice = page.get_by_text(SILENT).filter(visible=True)
    expect(notice).to_have_count(1)

    play(event, Aoi=43, Ren=3)
    page.route(lambda url: "/static/" not in url, lambda route: route.continue_())
    expect(page.locator("main")).to_contain_text("+40")
    expect(notice).to_have_count(0)


@pytest.mark.parametrize("path", ["/t/cup/", "/t/cup/projector/"])
def test_a_spectator_whose_event_has_moved_is_led_to_the_list_and_not_asked_to_sign_in(page, event, path):
    page.goto(path, wait_until="networkidle")
    events.update_event(event, ORGANISER, slug="autumn")
    page.clock.fast_forward(5000)
    expect(page.locator("#polling")).to_have_text("This page has moved, or is no longer public. All events")
    page.get_by_role("link", name="All events").click()
    expect(page.locator("main a[href^='/t/autumn/']")).to_contain_text("Cup")


def test_the_projector_follows_the_events_name(page, event):
    page.goto("/t/cup/projector/", wait_until="networkidle")
    events.update_event(event, ORGANISER, name="Autumn Cup")
    page.clock.fast_forward(5000)
    expect(page.locator("h1")).to_have_text("Autumn Cup")


def test_the_halls_own_sign_in_page_does_not_replace_the_standings(page, event):
    page.goto("/t/cup/")
    page.route("/t/cup/", lambda route: route.fulfill(content_type="text/html", body="<main>Hall Wi-Fi</main>"))
    page.clock.fast_forward(5000)
    expect(page.get_by_text(SILENT)).to_be_visible()
    expect(page.locator("main")).to_contain_text("Aoi")


def test_a_desk_whose_sign_in_expires_stays_asks_to_sign_in_and_comes_back(page, event, live_server):
    page.goto("/organise/t/cup/")
    sign_in(page)
    expect(page.locator("#live")).to_contain_text("Aoi")
    Session.objects.all().delete()
    page.clock.fast_forward(5000)
    expect(page.get_by_text("Your sign-in has expired.")).to_be_visible()
    expect(page.locator("#live")).to_contain_text("Aoi")

    page.get_by_role("link", name="Sign in again").click()
    sign_in(page)
    expect(page).to_have_url(f"{live_server.url}/organise/t/cup/")


def test_a_referee_whose_link_expires_keeps_the_list_and_it_goes_on_after_a_new_scan(page, event):
    link = referees.issue_link(event, ORGANISER).get_absolute_url()

    def scan(tab):
        tab.goto(link)
        tab.fill("[name=name]", "Ref")
        tab.press("[name=name]", "Enter")
        expect(tab.locator("#live")).to_contain_text("Aoi")

    scan(page)
    Session.objects.all().delete()
    page.clock.fast_forward(5000)
    expect(page.get_by_text("scan the QR code again")).to_be_visible()
    expect(page.locator("#live")).to_contain_text("Aoi")

    scan(page.context.new_page())
    expect(page.get_by_text("scan the QR code again")).to_be_hidden()


def test_the_laptops_pages_have_no_notice_and_raise_no_error(page, browser_problems, settings, tmp_path):
    settings.LAUNCH_KEY, settings.DATA_FOLDER = "key", tmp_path
    page.goto("/laptop/enter/?key=key")
    assert page.goto("/laptop/").ok
    expect(page.locator("#polling")).to_have_count(0)
    assert not browser_problems
