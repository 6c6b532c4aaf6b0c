"""MoeMoe card by card, on a phone and in Japanese."""

import json

import pytest
from playwright.sync_api import expect

from games.moemoe.recording import taps_of
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call
from tests.browser.people import expect_no_sideways_scroll, expect_totals, press, sign_in
from tests.events import make_event, match_of, write
from tests.games.moemoe.notation import played_until

# A short hand in which the dealer stops, after a choice between two cards.
HAND = played_until(
    lambda record: (
        record.end.winner == 0
        and record.end.turn < 8
        and record.score(GlassesRule.FAMILY).points
        and len(list(taps_of(record))) > 24 + len(record.moves)
    )
)
POINTS = HAND.score(GlassesRule.FAMILY).points


@pytest.fixture
def match(open_page, owner):
    event = make_event(["あおい", "べん"], owner=owner, slug="cup", rules={"glasses_rule": "family"})
    match = match_of(event, "あおい")
    write(match, "dealer", seat=0)
    return match


@pytest.fixture
def sheet(open_page, match):
    page = open_page()
    sign_in(page)
    page.goto(f"/referee/cup/matches/{match.pk}/")
    return page


def count(page, **cards):
    for name, times in cards.items():
        for _ in range(times):
            press(page, f"{name} +1")


def expect_taps(page, taps):
    expect(page.locator("[name=taps]")).to_have_value(json.dumps(taps))


def test_a_referee_enters_one_hand_by_its_pile_and_one_from_a_file(sheet, match):
    press(sheet, "取り札で入力")
    sheet.get_by_role("radio", name=match.names[1]).check()
    count(sheet, 眼鏡っ娘=7, 剣=3)
    press(sheet, "眼鏡っ娘 −1")
    expect(sheet.locator(".preview")).to_contain_text("(眼鏡っ娘 2 + 剣 5) × 2 = 14")
    expect_no_sideways_scroll(sheet)
    press(sheet, "この局を保存")
    expect_totals(sheet, 0, 14)

    press(sheet, "棋譜データで入力")
    file = {"name": "hand.json", "mimeType": "text/plain", "buffer": json.dumps(HAND.as_data()).encode("utf-16")}
    sheet.get_by_label("またはファイルを選ぶ").set_input_files(file)
    expect(sheet.locator(".preview")).to_contain_text(f"第2局 {match.names[1]}")
    press(sheet, "この局を保存")
    expect_totals(sheet, 0, 14 + POINTS)


def test_a_referee_records_a_hand_through_a_reload_and_a_dropped_tap(sheet):
    taps = list(taps_of(HAND))
    press(sheet, "1手ずつ記録")
    done = []
    for start in (0, 8, 16):
        first, *others = (sheet.locator(f"[name=picked][value='{card}']") for card in taps[start : start + 8])
        first.check()
        for box in others:
            box.dispatch_event("click")  # Without the waits of a real click, which the first has been through.
        sheet.locator("[value=deal]").click()
        expect_taps(sheet, done := done + sorted(taps[start : start + 8]))

    sheet.route("**/redraw/", lambda route: route.abort(), times=1)
    sheet.locator(f"[name=tap][value='{taps[24]}']").click()
    expect(sheet.get_by_text("サーバーに届きませんでした")).to_be_visible()
    for tap in taps[24:]:
        expect(sheet.get_by_role("button", name="この局を保存")).to_be_hidden()
        if len(done) == 27:
            sheet.reload()
            expect_taps(sheet, done)
        sheet.locator(f"[name=tap][value='{tap}']").click()
        expect_taps(sheet, done := [*done, tap])

    expect_no_sideways_scroll(sheet)
    expect(sheet.locator(".preview")).to_contain_text(f"{POINTS} - 0")
    press(sheet, "この局を保存")
    expect_totals(sheet, POINTS, 0)
    expect(sheet.locator(".depth")).to_contain_text("全手順")


def test_a_spectator_steps_through_a_hand_and_keeps_their_place_when_the_page_refreshes(open_page, match):
    write(match, "record", **HAND.as_data())
    page = open_page()
    page.clock.install()
    page.goto(f"/t/cup/matches/{match.pk}/")
    page.get_by_text("第1局の棋譜").click()

    def expect_table(table):
        zones = {"field": table.field, "hand-0": table.hands[0], "hand-1": table.hands[1], "pile-0": table.piles[0]}
        for zone, cards in zones.items():
            faces = page.locator(f"[data-zone={zone}] .face")
            assert set(faces.evaluate_all("faces => faces.map(face => face.dataset.card)")) == {c.id for c in cards}

    tables = [after for _, move, after in HAND.steps() if not isinstance(move, Call)]
    for table in tables[:4]:
        press(page, "次へ")
        expect_table(table)
    write(match, "points", winner=1, points=3)
    page.clock.run_for(3000)
    expect_totals(page, POINTS, 3)
    press(page, "前へ")
    expect_table(tables[2])
    page.get_by_role("slider").press("End")
    expect_table(HAND.end)
    expect(page.locator(".replay output")).to_contain_text("もーえー")
    expect_no_sideways_scroll(page)


def test_the_calculator_answers_each_tap(open_page, match):
    page = open_page()
    page.goto("/t/cup/")
    press(page, "萌数計算")
    count(page, 眼鏡っ娘=5, みみ=2)
    expect(page.locator("#worth")).to_contain_text("2萌")
    expect(page.locator("#prospects tbody tr").first).to_have_text("みみ みみ 5 12", use_inner_text=True)
    expect_no_sideways_scroll(page)

    page.route("**/calculator/*", lambda route: route.abort(), times=1)
    count(page, みみ=1)
    expect(page.locator("#worth")).to_contain_text("サーバーにつながりませんでした")
    count(page, 男=1)
    expect(page.locator("#worth")).to_contain_text("12萌")


def record_the_field(sheet):
    """Returns the taps so far."""
    press(sheet, "1手ずつ記録")
    return deal_cards(sheet, [], HAND.deal.field)


def deal_cards(sheet, done, cards):
    tick(sheet, cards)
    sheet.locator("[value=deal]").click()
    expect_taps(sheet, done := done + sorted(card.id for card in cards))
    return done


def tick(sheet, cards):
    for card in cards:
        sheet.locator(f"[name=picked][value='{card.id}']").dispatch_event("click")


def test_a_recording_outlives_a_correction_that_changes_its_dealer(match, sheet):
    write(match, "points", winner=0, points=3)
    sheet.reload()
    taps = record_the_field(sheet)
    write(match, "points", replaces=2, winner=1, points=3)
    sheet.reload()
    expect_taps(sheet, taps)
    expect(sheet.locator(".recorder h2")).to_contain_text(match.names[0])
    expect_no_sideways_scroll(sheet)
    sheet.locator("[value=swap]").click()
    expect(sheet.locator(".recorder h2")).to_contain_text(match.names[1])
    expect_taps(sheet, taps)


def test_a_recorder_catches_up_when_another_phone_has_saved_its_hand(match, sheet):
    record_the_field(sheet)
    tick(sheet, HAND.deal.hands[0])
    write(match, "points", winner=1, points=3)
    sheet.locator("[value=deal]").click()
    expect_totals(sheet, 0, 3)
    expect(sheet.locator("#overtaken")).to_be_visible()
    expect(sheet.locator(".last-move")).to_contain_text("第2局")
    expect_taps(sheet, [])
    deal_cards(sheet, [], HAND.deal.field)
    expect(sheet.locator(".recorder h2")).to_contain_text(match.names[1])
