"""The table as a newcomer meets it, and what it does about keys, tabs, clocks and a seed that does not fit."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.moemoe.bots import at_random, play_hand
from tests.browser.people import expect_no_sideways_scroll, press
from tests.browser.tables import LOOK_NOW, cards_in, expect_still, hurry, make_move, play, sit_down
from tests.events import make_event, write
from tests.tournament.play import phones
from tournament.play.services import heartbeat


@pytest.fixture(autouse=True)
def _fresh_heartbeat():
    heartbeat.forget()
    yield
    heartbeat.forget()


def test_the_moemoe_tutorial_is_played_by_keyboard_alone_and_survives_a_reload(open_page):
    page = sit_down(open_page(locale="en"), "/learn/moemoe/")
    for step in range(1, 15):
        expect(page.locator(".coach small")).to_have_text(f"{step} / 15")
        if step == 7:
            page.reload()
        expect_still(page)
        if step in (1, 7):
            page.keyboard.press("ArrowRight")
        if page.locator(".hand :focus").count():
            page.keyboard.press("Enter")
            expect(page.locator(".hand :focus")).to_have_attribute("aria-pressed", "true")
        page.keyboard.press("Enter")
    expect(page.locator("[data-part=details] li")).to_have_text(
        ["Three moe (3 cards)5 moe", "Plain (7 cards)1 moe", "Total6 moe"]
    )
    expect(page.get_by_role("link", name="Now play a match")).to_be_focused()
    expect(page.locator("[data-part=near-pile] .family-moe small")).to_have_text("moe 3")
    expect_no_sideways_scroll(page)


def test_the_ikki_tutorial_ends_in_a_win(open_page):
    page = sit_down(open_page(locale="en"), "/learn/ikki/")
    play([page], moves=2)
    page.get_by_role("button", name="Position 5: Turn it up").click()
    expect(page.locator("[data-part=headline]")).to_contain_text("2: count 2 from the left")
    play([page])
    expect(page.locator("[data-part=headline]")).to_contain_text("You win the match!")


def test_a_friend_comes_by_the_link_and_a_stale_second_tab_plays_nothing(open_page):
    host, friend = hurry(open_page(locale="en")), hurry(open_page(locale="en"))
    host.goto("/learn/")
    host.locator("#moemoe").get_by_role("button", name="Invite a friend").click()
    expect(host.locator("#invitation")).to_be_visible()
    friend.goto(host.locator("#invitation").input_value())
    friend.get_by_role("textbox").fill("Ren")
    press(friend, "Take a seat")
    expect(host.locator("[data-part=far-bar]")).to_contain_text("Ren")
    for page in (host, friend):
        expect(page.locator(".hand button")).to_have_count(8)
    mover = host if host.locator(".hand button:enabled").count() else friend

    stale = sit_down(mover.context.new_page(), mover.url)
    stale.route("**/view", lambda route: route.abort() if route.request.method == "GET" else route.continue_())
    mover.locator(".hand button").last.click()
    make_move(mover)
    expect(mover.locator(".hand button")).to_have_count(7)
    stale.locator(".hand button").first.click()
    with stale.expect_response(lambda response: response.status == 409):
        make_move(stale)
    stale.unroute("**/view")
    expect(stale.get_by_text("that move was not made")).to_be_visible()
    assert cards_in(stale, "hand") == cards_in(mover, "hand")


def test_the_page_warns_before_time_runs_out_by_the_servers_clock(open_page):
    match = phones.first_match(phones.online_event(game="ikki", bank_minutes=1, on_timeout="forfeit"))
    phones.sit_down(match)
    page = open_page(locale="en")
    # A phone that is a day behind.
    page.clock.install(time=match.live.began_at.timestamp() - 86400)
    sit_down(page, f"/p/{phones.token_of(match.seats.first().player)}/matches/{match.pk}/play/")
    expect(page.locator("[data-part=own-row] [role=timer]")).to_contain_text("0:")
    page.context.set_offline(True)
    page.evaluate(LOOK_NOW)
    expect(page.get_by_text("No connection. Trying again…")).to_be_visible()
    page.clock.fast_forward(45_000)
    expect(page.get_by_role("alert")).to_contain_text("When your time runs out, you lose the match.")


def test_the_browser_says_when_a_seed_does_not_give_the_cards(open_page):
    match = phones.first_match(make_event(2))
    write(match, "dealer", seat=0)
    write(match, "record", **play_hand((at_random, at_random), Random(0)).as_data())
    entry = match.sheet.entries.last()
    entry.data["seed"] = "not the seed"
    entry.save()
    page = open_page()
    page.goto(f"/t/cup/matches/{match.pk}/")
    expect(page.locator("[data-verdict]:not([hidden])")).to_have_attribute("data-verdict", "strays")
