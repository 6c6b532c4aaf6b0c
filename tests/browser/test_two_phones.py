"""Two phones on one sheet, with their scripts."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    expect_no_sideways_scroll,
    expect_pending,
    expect_totals,
    follow,
    open_match,
    press,
    save,
    sign_in,
    tap_hand,
)
from tests.browser.test_offline import event, hands, join, link, phone, save_hand
from tests.events import KNOCKOUT, ORGANISER, REPLAY, entry_url, make_event, match_of, play, write
from tournament.services import referees
from tournament.services.writing import Author

__all__ = ["event", "link", "phone"]

OTHER = Author("井上", is_referee=True)


def their_hand(event, winner, yaku):
    write(match_of(event), "hand", OTHER, winner=winner, yaku={yaku: None})


def expect_accounts(page, *totals):
    expect(page.locator("#clash .totals dd")).to_have_text([str(total) for pair in totals for total in pair])


def open_sheet(open_page, event, *names, **options):
    page = open_page(**options)
    page.on("dialog", lambda dialog: dialog.accept())
    join(page, referees.issue_link(event, ORGANISER))
    open_match(page, *names)
    return page


def test_waiting_hands_are_merged_one_by_one_around_a_clash(phone, event):
    phone.context.set_offline(True)
    for winner, yaku in (("あや", "無印"), ("あや", "五萌"), ("ベル", "いもうと"), ("ベル", "巫女")):
        save_hand(phone, winner, [yaku])
    expect_pending(phone, 4)
    for winner, yaku in ((0, "plain"), (0, "ears"), (1, "sisters")):
        their_hand(event, winner, yaku)
    phone.context.set_offline(False)

    expect_accounts(phone, (6, 1), (11, 1), (16, 1))
    expect_no_sideways_scroll(phone)
    save(phone, "自分の入力を採用")
    assert hands(event) == [("あや", 1), ("あや", 10), ("ベル", 1), ("ベル", 5)]


def test_a_clash_outlasts_a_reload_back_and_a_change_of_language(phone, event):
    phone.route("**/changes/*", lambda route: route.fulfill(status=204))
    their_hand(event, 0, "ears")
    save_hand(phone, "ベル", ["巫女"])
    expect_accounts(phone, (5, 0), (0, 5), (5, 5))
    phone.reload()
    expect_accounts(phone, (5, 0), (0, 5), (5, 5))
    phone.go_back()
    press(phone, "内容を確認する")
    expect_accounts(phone, (5, 0), (0, 5), (5, 5))
    press(phone, "English")
    save(phone, "Keep the sheet")
    expect_totals(phone, 5, 0)
    assert hands(event) == [("あや", 5)]


def test_a_hand_that_was_undone_and_entered_again_offline_raises_no_clash(phone, event):
    phone.context.set_offline(True)
    save_hand(phone, "ベル", ["巫女"])
    press(phone, "取り消す")
    save_hand(phone, "あや", ["みみ"])
    expect_pending(phone, 3)
    their_hand(event, 0, "ears")
    phone.context.set_offline(False)

    expect(phone.locator("#news")).to_contain_text("入力済み")
    expect_pending(phone, 0)
    assert hands(event) == [("あや", 5)]


def test_an_undo_that_clashes_can_be_settled(phone, event):
    phone.route("**/changes/*", lambda route: route.fulfill(status=204))
    save_hand(phone, "あや", ["みみ"])
    expect_pending(phone, 0)
    their_hand(event, 1, "plain")
    press(phone, "取り消す")
    expect_accounts(phone, (5, 1), (0, 1))
    save(phone, "自分の入力を採用")
    assert hands(event) == [("ベル", 1)]


def test_an_open_sheet_follows_and_a_half_typed_hand_stays_the_hand_that_it_was(phone, event):
    their_hand(event, 0, "plain")
    expect(phone.locator("#news")).to_contain_text("第1局 あや：無印 1 (井上)")
    tap_hand(phone, "あや", ["みみ"])
    their_hand(event, 0, "ears")
    expect_totals(phone, 6, 0)
    for _ in range(2):
        expect(phone.locator(".is-kept").get_by_role("heading")).to_have_text("第2局")
        expect(phone.get_by_role("checkbox", name="みみ", exact=True)).to_be_checked()
        phone.reload()
    save(phone, "この局を保存")
    expect(phone.locator("#news")).to_contain_text("入力済み")
    expect(phone.get_by_text("第3局：あがったのは？")).to_be_visible()
    assert hands(event) == [("あや", 1), ("あや", 5)]


def test_a_half_typed_hand_outlasts_a_change_of_language(phone, event):
    tap_hand(phone, "ベル", ["いもうと"], 6)
    press(phone, "English")
    expect(phone.locator(".preview")).to_contain_text("Hand 1, ベル: sisters 2")
    save(phone, "Save the hand")
    assert hands(event) == [("ベル", 2)]


def test_undoing_saved_hands_offline_still_shows_the_dealer_and_the_end(phone, event):
    for winner in (1, 0, 1, 0):
        their_hand(event, winner, "ears")
    phone.reload()
    phone.context.set_offline(True)
    press(phone, "取り消す")
    expect(phone.locator(".course")).to_have_text("暫定 親は ベル（2回目／2回）")
    expect_totals(phone, 5, 10)
    save_hand(phone, "あや", ["五萌"])
    expect(phone.locator(".course")).to_have_text("暫定 試合終了")
    phone.context.set_offline(False)
    expect_pending(phone, 0)
    assert hands(event)[3:] == [("あや", 10)]


def test_a_winner_without_yaku_is_refused_at_once_offline(phone):
    phone.context.set_offline(True)
    save_hand(phone, "あや")
    expect(phone.locator(".preview:visible")).to_have_text("あがった役を選んでください。")
    expect(phone.get_by_role("radio", name="あや", exact=True)).to_be_checked()
    expect_pending(phone, 0)


def test_the_second_half_of_a_double_tap_on_the_first_dealer_ticks_nothing(open_page, event):
    page = open_sheet(open_page, event, "あや")
    box = page.get_by_role("button", name="あや").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # However slow this machine is, the second tap comes within the moment that the first one covers.
    page.evaluate("addEventListener('animationstart', (event) => event.target.getAnimations()[0].pause())")
    page.mouse.click(*spot)
    expect(page.get_by_text("第1局：あがったのは？")).to_be_visible()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('form')", spot) is None
    page.mouse.click(*spot, click_count=2)
    expect(page.locator(".entry :checked:not([value=''])")).to_have_count(0)
    assert match_of(event).sheet.entries.count() == 1


def test_a_short_screen_shows_undo_last_hand_every_count_and_whole_names(open_page):
    event = make_event(["Alexandra", "Alexander"])
    write(match_of(event), "dealer", seat=0)
    their_hand(event, 0, "ears")
    page = open_sheet(open_page, event, "Alexandra", viewport={"width": 360, "height": 640})
    for each in (page.get_by_role("button", name="取り消す"), page.get_by_role("link", name="この局で最後")):
        expect(each).to_be_in_viewport(ratio=1)
    page.locator("[value=kansai_glasses]").check()
    counts, bar = (page.locator(each).bounding_box() for each in (".counts:visible", ".save"))
    assert counts["y"] >= 0
    assert counts["y"] + counts["height"] <= bar["y"]
    expect(page.locator(".lines .seat-name")).to_have_text(["Alexandra", "Alexander"])
    expect_no_sideways_scroll(page)


def leave_in_outbox(page, match, follows, *entries):
    """As the first release stored them: each follows the one before, and none says what it is."""
    stored = []
    for kind, fields in entries:
        action = entry_url(match, kind)
        entry = {"id": str(uuid4()), "follows": str(follows), "sheet": action.split("new/")[0], "match": str(match)}
        stored.append(entry | {"action": action, "kind": kind, "corrects": False, "fields": fields, "text": kind})
        follows = entry["id"]
    page.evaluate("stored => localStorage.setItem('moemoe-cup.outbox.1', stored)", json.dumps(stored))
    page.reload()


def test_entries_left_by_the_first_release_keep_their_meaning(phone, event):
    match = match_of(event)
    seen = match.sheet.version
    for winner, yaku in ((0, "plain"), (0, "ears"), (1, "sisters")):
        their_hand(event, winner, yaku)
    mine = (("0", "plain"), ("0", "five_moe"), ("1", "sisters"), ("1", "miko"), ("1", "ears"))
    waiting = [("hand", [["winner", winner], ["yaku", yaku]]) for winner, yaku in mine]
    leave_in_outbox(phone, match, seen, *waiting, ("undo", []))

    expect_accounts(phone, (6, 1), (11, 1), (16, 1))
    save(phone, "自分の入力を採用")
    assert hands(event) == [("あや", 1), ("あや", 10), ("ベル", 1), ("ベル", 5)]


def test_an_entry_for_earlier_players_is_kept_aside_and_the_new_ones_can_be_scored(open_page):
    event = make_event("ABCD", KNOCKOUT)
    play(event, A=5, D=1)
    play(event, B=5, C=1)
    page = open_sheet(open_page, event, "決勝")
    page.goto(entry_url(match_of(event, "A", "B"), "totals").split("new/")[0])
    page.context.set_offline(True)
    press(page, "A")
    play(event, REPLAY, A=1, D=5)
    page.context.set_offline(False)

    expect(page.locator("#outbox").get_by_role("alert")).to_contain_text("選手が変わりました")
    press(page, "B")
    expect(page.get_by_text("第1局：あがったのは？")).to_be_visible()
    expect_pending(page, 1)
    assert [entry.data for entry in match_of(event, "D", "B").sheet.entries.all()] == [{"seat": 1}]


def test_an_ikki_deal_marked_as_a_replay_offline_does_not_become_the_next_game(open_page):
    event = make_event(["A", "B"], game="ikki", rules={"games": 3})
    page = open_sheet(open_page, event, "A")
    page.context.set_offline(True)
    for count, scores in enumerate((("10", "12"), ("20", "9")), 1):
        for name, score in zip("AB", scores, strict=True):
            page.get_by_role("textbox", name=name, exact=True).fill(score)
        if count == 2:
            page.get_by_label("同点による再戦").check()
        press(page, "このゲームを保存")
        expect_pending(page, count)
    page.context.set_offline(False)

    expect_accounts(page, (10, 12), (30, 21))
    expect(page.locator("#clash")).to_contain_text("第1ゲームの再戦")
    assert match_of(event).sheet.scores == [10, 12]


@pytest.mark.parametrize(("answer", "finalist"), [("button", "D"), ("link", "A")])
def test_the_question_about_later_matches_follows_a_clash_and_outlasts_a_reload(open_page, owner, answer, finalist):
    event = make_event("ABCD", KNOCKOUT, owner=owner)
    play(event, B=5, C=1)
    page = open_page()
    sign_in(page)
    page.goto(entry_url(match_of(event, "A", "D"), "totals"))
    play(event, A=5, D=1)
    for name, score in (("A", "1"), ("D", "5")):
        page.get_by_role("textbox", name=name, exact=True).fill(score)
    press(page, "結果を保存")
    press(page, "自分の入力を採用")
    expect(page.locator(".is-question")).to_be_visible()
    page.reload()
    follow(page.locator(".is-question").get_by_role(answer).first)

    expect_pending(page, 0)
    expect(page.locator(".scoreboard")).to_be_visible()
    assert match_of(event, "B").names == [finalist, "B"]


def test_the_earlier_hands_the_history_and_the_rules_are_a_tap_away_after_a_save(phone, event):
    for _ in range(13):
        their_hand(event, 0, "plain")
    phone.reload()
    save_hand(phone, "あや", ["みみ"])
    expect(phone.locator(".lines tbody tr")).to_have_count(12)
    press(phone, "これより前の入力を表示")
    expect(phone.locator(".lines tbody tr")).to_have_count(15)
    for part in ("#history", "#rules"):
        phone.locator(f"{part} summary").click()
    expect(phone.locator("#history li")).to_have_count(15)
    expect(phone.locator("#rules .facts")).to_be_visible()


def test_a_refused_form_outlasts_a_reload(phone):
    save_hand(phone, "あや", ["三萌", "五萌"])
    expect(phone.locator(".online").get_by_role("alert")).to_contain_text("三萌")
    phone.reload()
    expect(phone.locator("[name=yaku]:checked")).to_have_count(2)


def test_a_pile_that_is_being_counted_stays_its_hand_while_the_totals_follow(phone, event):
    press(phone, "取り札で入力")
    phone.get_by_role("radio", name="ベル", exact=True).check()
    phone.locator("[name=plain]").fill("7")
    their_hand(event, 0, "ears")
    expect_totals(phone, 5, 0)
    press(phone, "この局を保存")
    expect_accounts(phone, (5, 0), (0, 1), (5, 1))


def test_a_hand_begun_by_its_yaku_and_saved_by_its_points_leaves_nothing_half_typed(phone):
    tap_hand(phone, "あや", [])
    press(phone, "萌数だけで入力")
    tap_hand(phone, "あや", [])
    phone.locator("[name=points]").fill("6")
    save(phone, "この局を保存")
    expect_totals(phone, 6, 0)
    expect(phone.get_by_text("第2局：あがったのは？")).to_be_visible()


def test_a_half_typed_hand_is_compared_with_theirs_though_a_strike_has_freed_its_number(phone, event):
    their_hand(event, 0, "plain")
    expect_totals(phone, 1, 0)
    tap_hand(phone, "あや", ["みみ"])
    write(match_of(event), "strike", OTHER, replaces=2)
    their_hand(event, 0, "ears")
    expect_totals(phone, 5, 0)
    phone.reload()
    press(phone, "この局を保存")
    expect_accounts(phone, (5, 0), (10, 0))
    assert hands(event) == [("あや", 5)]


def test_a_half_typed_hand_takes_in_the_referees_own_call_of_the_last_hand(phone, event):
    their_hand(event, 0, "plain")
    expect_totals(phone, 1, 0)
    tap_hand(phone, "ベル", ["みみ"])
    press(phone, "この局で最後")
    phone.locator(".save button").click()
    expect(phone.get_by_role("checkbox", name="みみ", exact=True)).to_be_checked()
    save(phone, "この局を保存")
    expect_totals(phone, 1, 5)
    expect(phone.locator("#news .alert")).to_have_count(0)


def test_an_ikki_tie_entered_offline_is_followed_by_its_replays(open_page):
    event = make_event(["A", "B"], game="ikki", rules={"games": 3})
    page = open_sheet(open_page, event, "A")
    page.context.set_offline(True)
    deals = ((12, 12, "第1ゲームの再戦"), (4, 4, "第1ゲームの再戦"), (3, 5, "第2ゲーム"), (10, 20, "第3ゲーム"))
    for *scores, due in deals:
        for name, score in zip("AB", scores, strict=True):
            page.get_by_role("textbox", name=name, exact=True).fill(str(score))
        press(page, "このゲームを保存")
        expect(page.locator("[data-due]")).to_have_text(due)
    expect_totals(page, 22, 32)
    page.context.set_offline(False)
    expect_pending(page, 0)
    assert match_of(event).sheet.scores == [22, 32]


def test_confirming_without_a_connection_asks_before_it_leaves_the_sheet(open_page):
    event = make_event(["A", "B"], needs_second_person=True)
    play(event, OTHER, A=5, B=1)
    page = open_page()
    join(page, referees.issue_link(event, ORGANISER))
    open_match(page, "A")
    page.context.set_offline(True)
    expect(page.locator("#cut-off")).to_be_visible()
    # Without a handler, the question is answered with Cancel.
    press(page, "結果を確認して確定")
    assert page.locator(".scoreboard .total").all_inner_texts() == ["5", "1"]
