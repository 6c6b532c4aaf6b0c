"""Setting an event up, where the browser has a say: hidden fields, taps at check-in, and the draw's forecast."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, press, sign_in
from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event
from tournament.roll import Roll
from tournament.services import check_in, players


@pytest.fixture
def page(open_page, owner):
    page = open_page()
    sign_in(page)
    return page


def present(event):
    return [person.name for person in Roll(event).present]


def test_an_emptied_field_that_the_format_then_hides_does_not_block_save(page, owner):
    event = make_event(4, {"format": "swiss", "rounds": 2}, owner=owner, slug="cup")
    page.goto("/organise/t/cup/stages/1/")
    page.locator("[name=rounds]").fill("")
    page.locator("[name=format]").select_option("league")
    press(page, "保存")
    assert event.stages.get().format == "league"


def test_a_double_tap_checks_in_once_and_later_taps_each_count(page, owner):
    event = make_event("AB", owner=owner, slug="cup")
    page.goto("/organise/t/cup/check-in/")
    button = page.locator(".presence").first
    # However slow the machine, the second half comes a moment after the first, and after its answer.
    page.evaluate("window.now = 0; performance.now = () => window.now; null")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    button.click()
    page.locator(".presence").last.click()
    expect(page.locator(".presence").last).to_have_attribute("aria-pressed", "true")
    assert present(event) == ["A", "B"]
    for pressed, names in [("false", ["B"]), ("true", ["A", "B"]), ("false", ["B"])]:
        page.evaluate("window.now += 1000")
        button.click()
        expect(button).to_have_attribute("aria-pressed", pressed)
        assert present(event) == names


def test_a_tap_with_the_connection_down_says_so_and_can_be_made_again(page, owner):
    event = make_event("AB", owner=owner, slug="cup")
    page.goto("/organise/t/cup/check-in/")
    page.context.set_offline(True)
    page.locator(".presence").first.click()
    expect(page.locator(".roll li").first.get_by_role("alert")).to_contain_text("通信を確かめて")
    expect_no_sideways_scroll(page)
    page.context.set_offline(False)
    page.locator(".presence").first.click()
    expect(page.get_by_text("2人中 1人 受付済み")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert present(event) == ["A"]


def test_a_tap_that_is_refused_or_signed_out_shows_why(page, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    page.goto("/organise/t/cup/check-in/")
    players.remove_player(event.players.get(name="A"), ORGANISER)
    with page.expect_navigation():
        page.locator(".presence").first.click()
    expect(page.locator(".alert-danger")).to_contain_text("A")
    expect(page.locator(".presence")).to_have_count(2)
    page.context.clear_cookies(name="sessionid")
    page.locator(".presence").first.click()
    expect(page.locator("[name=password]")).to_be_visible()
    assert present(event) == []


def test_the_draw_page_counts_the_matches_of_the_format_that_is_picked(page, owner):
    event = make_event(16, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, slug="cup")
    check_in.mark_everyone(event, ORGANISER)
    page.goto("/organise/t/cup/check-in/draw/")
    expect(page.locator("#prospect")).to_contain_text("全121試合")
    page.locator("[name=outline]").select_option("groups")
    expect(page.locator("#prospect")).to_contain_text("全27試合")
    expect_no_sideways_scroll(page)
    press(page, "組み合わせを決める")
    assert event.stages.first().group_count == 4
