from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, expect_totals, press, sign_in, tap_hand
from tests.events import ORGANISER, write
from tests.tournament.timing.hall import HOURS, WallClock, at, cup, finish, match_at, url
from tournament.services.timing import clock
from tournament.services.timing.schedule import set_periods


def test_a_tokyo_event_starts_at_13_00_jst_on_a_phone_set_to_los_angeles(open_page, owner, settings, monkeypatch):
    assert settings.TIME_ZONE == "UTC"
    WallClock(monkeypatch).set("12:35")
    event = cup(owner, tables=4, **HOURS)
    set_periods(event, ORGANISER, {(1, 1): (30, 0)})
    clock.start(event, ORGANISER, 25)
    phone = open_page(timezone_id="America/Los_Angeles")
    sign_in(phone)
    pages = [url(name, event) for name in ("timetable", "planner", "organiser:desk")]
    for address in [*pages, url("referee:sheet", event, match_at(event, 1).pk)]:
        phone.goto(address)
        expect(phone.locator("main")).to_contain_text("13:00 JST")
        expect_no_sideways_scroll(phone)


def test_a_phone_with_a_wrong_clock_counts_down_to_the_last_hand(open_page, owner, monkeypatch):
    wall = WallClock(monkeypatch)
    event = cup(owner, tables=4, **HOURS)
    write(match := match_at(event, 1), "dealer", seat=0)
    wall.set("13:00")
    clock.start(event, ORGANISER, 25)
    phone = open_page()
    phone.clock.set_fixed_time(wrong := at("13:00") + timedelta(hours=3))
    sign_in(phone)
    phone.goto(url("referee:sheet", event, match.pk))
    expect(phone.locator("[data-left]")).to_have_text("25:00")
    expect(phone.get_by_text("この局が最終局です。")).to_be_hidden()

    wall.set("13:26")
    phone.clock.set_fixed_time(wrong + timedelta(minutes=26))
    expect(phone.get_by_text("この局が最終局です。")).to_be_visible()
    tap_hand(phone, "P1", ["みみ"])
    press(phone, "この局を保存")
    expect_totals(phone, 5, 0)
    press(phone, "試合を終了する")
    expect(phone.locator(".is-done")).to_contain_text("時間切れ")


def test_the_cached_timetable_shows_a_break_until_it_ends(open_page, owner, monkeypatch):
    wall = WallClock(monkeypatch)
    event = cup(owner, tables=4, **HOURS)
    set_periods(event, ORGANISER, {(1, 1): (30, 20)})
    wall.set("13:30")
    finish(event, 1, 2, 3, 4)
    wall.set("13:35")
    phone = open_page()
    phone.clock.set_fixed_time(at("13:35"))
    phone.goto(url("timetable", event))
    current = phone.locator("tr[aria-current]:visible")
    expect(phone.locator("[data-left]")).to_have_text("15:00")
    expect(current).to_contain_text("休憩")
    expect(current).to_contain_text("13:50")
    expect_no_sideways_scroll(phone)

    wall.set("13:51")
    phone.clock.set_fixed_time(at("13:51"))
    expect(current).to_contain_text("2回戦")
    expect(phone.locator("round-clock")).to_be_hidden()
