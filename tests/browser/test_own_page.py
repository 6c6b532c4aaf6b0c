"""Two players score a match on their own pages, with no referee and a connection that comes and goes."""

from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, expect_pending, press
from tests.events import KNOCKOUT, ORGANISER, champion, make_event
from tournament.own_page.services import links
from tournament.services import draws
from tournament.services.timing.schedule import set_hall

COUNT_VIBRATIONS = "window.buzzes = 0; navigator.vibrate = () => window.buzzes++"
# Whether an element takes taps as it appears, however long ago that was.
TAPS_AT_FIRST = """(element) => {
  element.replaceWith(element = element.cloneNode(true));
  return getComputedStyle(element).pointerEvents;
}"""


def look_again(page):
    page.locator("#own").dispatch_event("look-again")


def test_players_are_called_and_agree_a_result_through_dropped_connections(open_page, owner):
    event = make_event(["Aoi", "Beni"], KNOCKOUT, owner=owner, opponent_confirms=True)
    set_hall(event, ORGANISER, tables=1)
    aoi, beni = open_page(locale="en"), open_page(locale="en")
    beni.add_init_script(COUNT_VIBRATIONS)
    for page, link in zip((aoi, beni), links.hand_out(event, ORGANISER), strict=True):
        page.goto(link.get_absolute_url())
    press(beni, "Play a sound when I am called")
    assert beni.evaluate("buzzes") == 0

    draws.fix_draw(event, ORGANISER)
    expect(beni.get_by_role("alert")).to_have_text("You are called. Go to your table.")
    expect(beni).to_have_title("▶ You are on · Beni · Cup")
    expect(beni.locator("#own.is-news")).to_be_visible()
    assert beni.evaluate("buzzes") == 1
    expect_no_sideways_scroll(beni)

    press(aoi, "Score this match")
    aoi.context.set_offline(True)
    for name, score in {"Aoi": "12", "Beni": "7"}.items():
        aoi.get_by_role("textbox", name=name, exact=True).fill(score)
    aoi.locator(".online .entry-totals .save button").click()
    expect_pending(aoi, 1)
    aoi.context.set_offline(False)
    expect(aoi.get_by_text("It counts once your opponent confirms")).to_be_visible()

    look_again(beni)
    expect(beni.locator(".is-news .is-asked .total")).to_have_text(["12", "7"])
    assert beni.evaluate("buzzes") == 2
    assert beni.locator(".own-answers").evaluate(TAPS_AT_FIRST) == "none"
    beni.context.set_offline(True)
    beni.get_by_role("button", name="Yes, confirm it").dblclick()
    expect(beni.locator("#sending")).to_contain_text("Not sent yet")
    assert champion(event) is None
    beni.context.set_offline(False)
    expect(beni.locator(".own-table")).to_have_text("No. 2")
    expect(aoi.locator(".own-table")).to_have_text("Champion")


def test_an_entry_that_waits_follows_its_own_players_renewed_link_and_nobody_elses(open_page, owner):
    event = make_event(["Aoi", "Beni"], KNOCKOUT, owner=owner, opponent_confirms=True)
    aoi, beni = links.hand_out(event, ORGANISER)
    phone = open_page(locale="en")
    phone.goto(aoi.get_absolute_url())
    press(phone, "Score this match")
    phone.context.set_offline(True)
    for name, score in {"Aoi": "12", "Beni": "7"}.items():
        phone.get_by_role("textbox", name=name, exact=True).fill(score)
    phone.locator(".online .entry-totals .save button").click()
    expect_pending(phone, 1)
    links.renew(aoi, ORGANISER)
    phone.context.set_offline(False)

    phone.goto(beni.get_absolute_url())
    expect(phone.locator("#outbox [data-reason]")).to_contain_text("renewed")
    phone.goto(aoi.get_absolute_url())
    expect_pending(phone, 0)
    look_again(phone)
    expect(phone.get_by_text("It counts once your opponent confirms")).to_be_visible()
