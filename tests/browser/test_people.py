"""A club's three events are linked to people, and an old result is corrected."""

from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, expect_pending, follow, open_match, press, sign_in
from tests.events import KNOCKOUT, make_event, play
from tournament.models import Tournament


def held(owner, name, winner, loser):
    event = make_event([winner, loser], KNOCKOUT, owner=owner, slug=name.lower())
    Tournament.objects.filter(pk=event.pk).update(name=name)
    play(event, **{winner: 9, loser: 3})


def expect_rows(page, table, *rows):
    expect(page.locator(f"{table} tbody tr")).to_have_text(list(rows), use_inner_text=True)


def test_careers_and_ratings_follow_links_and_a_correction(open_page, owner):
    held(owner, "Spring", "サクラ", "葵")
    held(owner, "Summer", "さくら", "葵")
    held(owner, "Autumn", "さくら", "葵")
    organiser, fan = open_page(), open_page(locale="en")
    sign_in(organiser)
    press(organiser, "メンバー")
    expect_no_sideways_scroll(organiser)
    organiser.get_by_label("葵 Autumn").select_option(label="同名の別人")
    press(organiser, "この内容でひもづける")
    expect(organiser.locator("#known b")).to_have_text(["さくら", "葵", "葵"])

    fan.goto("/")
    press(fan, "Ranking and careers")
    expect_no_sideways_scroll(fan)
    expect(fan.locator(".ranking .name a")).to_have_text(["さくら", "葵", "葵"])
    expect(fan.locator(".ranking tbody td:last-child")).to_have_text(["3", "", ""])
    press(fan, "さくら")
    expect_no_sideways_scroll(fan)
    expect(fan.get_by_text("Has also played as サクラ")).to_be_visible()
    expect(fan.locator(".career-head dd")).to_have_text(["3", "3", "3", "3"])
    expect_rows(fan, "#opponents", "葵 2 0 0", "葵 1 0 0")
    expect(fan.locator(".rating-chart circle")).to_have_count(3)
    before = int(fan.locator(".rating b").inner_text())

    organiser.goto("/referee/spring/")
    open_match(organiser, "サクラ")
    follow(organiser.get_by_role("link", name="訂正"))
    for name, score in {"サクラ": 3, "葵": 9}.items():
        organiser.get_by_role("textbox", name=name, exact=True).fill(str(score))
    press(organiser, "結果を保存")
    follow(organiser.locator("button[name=downstream]").last)
    expect_pending(organiser, 0)

    fan.reload()
    expect(fan.locator(".career-head dd")).to_have_text(["3", "2", "3", "2"])
    expect_rows(fan, "#opponents", "葵 1 0 1", "葵 1 0 0")
    assert int(fan.locator(".rating b").inner_text()) < before - 100
    follow(fan.locator("#opponents a").first)
    expect(fan.locator(".career-head dd")).to_have_text(["2", "1", "2", "1"])
