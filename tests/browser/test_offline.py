import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    expect_no_sideways_scroll,
    expect_pending,
    expect_totals,
    open_match,
    press,
    save,
    tap_hand,
)
from tests.events import ORGANISER, make_event, match_of, write
from tournament.services import referees

# Browsers count loopback as secure. A hall's plain HTTP is not, and has none of these.
PLAIN_HTTP = """
    delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle;
    delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks;
"""


@pytest.fixture
def event(transactional_db):
    return make_event(["あや", "ベル"], rules={"glasses_rule": "family", "dealer_turns": 2})


@pytest.fixture
def link(event):
    return referees.issue_link(event, ORGANISER)


@pytest.fixture
def phone(open_page, event, link):
    """On the sheet, with あや to deal the first hand."""
    page = open_page()
    page.context.add_init_script(PLAIN_HTTP)
    page.on("dialog", lambda dialog: dialog.accept())
    write(match_of(event), "dealer", seat=match_of(event).names.index("あや"))
    join(page, link)
    open_match(page, "あや")
    return page


def join(page, link):
    page.goto(link.get_absolute_url())
    page.get_by_label("お名前").fill("相沢")
    press(page, "はじめる")


def save_hand(page, winner, yaku=(), cards=None):
    tap_hand(page, winner, yaku, cards)
    press(page, "この局を保存")


def hands(event):
    match = match_of(event)
    lines = [line for line in match.sheet.read().lines if line.entry.kind == "hand"]
    outcomes = [line.after.match.latest.outcome for line in lines]
    return [(None if each.winner is None else match.names[each.winner], each.points) for each in outcomes]


def test_three_hands_scored_offline_arrive_once_and_in_order_after_the_page_is_closed(phone, event):
    context = phone.context
    context.set_offline(True)
    tap_hand(phone, "あや", ["眼鏡っ娘", "剣"], 6)
    expect(phone.locator(".preview:visible")).to_have_text("= 14")
    press(phone, "この局を保存")
    expect_pending(phone, 1)
    save_hand(phone, "ベル", ["剣", "みみ"])
    save_hand(phone, "流れ")
    expect_pending(phone, 3)
    expect_totals(phone, 14, 12)
    expect(phone.locator(".course")).to_have_text("暫定 親は あや（2回目／2回）")
    expect_no_sideways_scroll(phone)
    assert hands(event) == []
    phone.close()

    context.set_offline(False)
    again = context.new_page()
    with again.expect_response(lambda response: "winner=void" in (response.request.post_data or "")):
        again.goto(f"/referee/{event.slug}/")
    expect_pending(again, 0)
    assert hands(event) == [("あや", 14), ("ベル", 12), (None, 0)]
    assert match_of(event).sheet.entries.count() == 4


def test_an_entry_whose_answer_is_lost_counts_once_and_a_half_entered_hand_survives(phone, event):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.route("**/new/hand/", lose_the_answer)
    save_hand(phone, "あや", ["みみ"])
    expect_pending(phone, 1)
    tap_hand(phone, "ベル", ["巫女"])
    phone.unroute_all(behavior="wait")
    phone.evaluate("dispatchEvent(new Event('online'))")
    expect_pending(phone, 0)

    expect_totals(phone, 5, 0)
    press(phone, "この局を保存")
    expect_totals(phone, 5, 5)
    expect_pending(phone, 0)
    assert hands(event) == [("あや", 5), ("ベル", 5)]


def test_a_conflict_is_shown_and_holds_back_the_rest_until_the_referee_settles_it(phone, event):
    phone.context.set_offline(True)
    save_hand(phone, "あや", ["みみ"])
    expect_pending(phone, 1)
    save_hand(phone, "ベル", ["いもうと"])
    write(match_of(event), "hand", winner=0, yaku={"five_moe": None})
    phone.context.set_offline(False)

    expect(phone.locator("#clash")).to_contain_text("五萌 10")
    expect_pending(phone, 2)
    assert hands(event) == [("あや", 10)]

    press(phone, "自分の入力を採用")
    expect(phone.locator(".lines")).to_contain_text("いもうと 1")
    assert hands(event) == [("あや", 5), ("ベル", 1)]


def test_a_refusal_that_comes_late_opens_the_form_and_keeps_the_entry_until_it_is_put_right(phone, event):
    phone.context.set_offline(True)
    save_hand(phone, "あや", ["三萌", "五萌"])
    expect_pending(phone, 1)
    phone.context.set_offline(False)

    expect(phone.locator(".online").get_by_role("alert")).to_contain_text("三萌")
    expect_pending(phone, 1)
    phone.get_by_role("checkbox", name="三萌", exact=True).uncheck()
    save(phone, "この局を保存")
    assert hands(event) == [("あや", 10)]


def test_a_refusal_that_comes_late_leaves_a_half_entered_hand_alone(phone):
    phone.context.set_offline(True)
    save_hand(phone, "あや", ["三萌", "五萌"])
    tap_hand(phone, "ベル", ["巫女"])
    phone.context.set_offline(False)

    expect(phone.locator("#outbox").get_by_role("alert")).to_contain_text("三萌")
    expect(phone.get_by_role("checkbox", name="巫女", exact=True)).to_be_checked()


def test_the_list_of_matches_shows_a_result_as_soon_as_it_has_been_sent(phone):
    # With the timers stopped, the sheet does not try again and the list does not poll.
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    press(phone, "時間切れで終了")
    phone.route("**/new/stop/", lambda route: route.abort())
    press(phone, "時間切れで終了")
    expect_pending(phone, 1)
    phone.unroute_all(behavior="wait")

    press(phone, "‹ 担当の試合")
    expect(phone.locator(".match.is-finished")).to_have_count(1)


def test_throwing_away_an_impossible_hand_takes_its_undo_along_and_frees_the_rest(phone, event):
    phone.context.set_offline(True)
    save_hand(phone, "あや", ["みみ"])
    expect_pending(phone, 1)
    save_hand(phone, "あや", ["三萌", "五萌"])
    expect_totals(phone, "?", 0)
    press(phone, "取り消す")
    save_hand(phone, "あや", ["五萌"])
    expect_totals(phone, 15, 0)
    phone.context.set_offline(False)

    press(phone, "破棄する")
    expect(phone.locator(".lines")).to_contain_text("五萌 10")
    assert hands(event) == [("あや", 5), ("あや", 10)]


def test_a_hand_outlasts_lost_cookies_and_arrives_once_the_code_is_scanned_again(phone, event, link):
    phone.context.clear_cookies()
    save_hand(phone, "ベル", ["みみ"])
    expect(phone.locator("#outbox").get_by_role("alert")).to_contain_text("QRコード")

    join(phone, link)
    expect(phone.get_by_text("審判: 相沢")).to_be_visible()
    expect_pending(phone, 0)
    assert hands(event) == [("ベル", 5)]


def test_a_common_hand_takes_four_taps_and_a_double_tap_counts_once(phone, event):
    tap_hand(phone, "あや", ["いもうと"], 6)
    phone.get_by_role("button", name="この局を保存").dblclick()
    expect_totals(phone, 2, 0)
    expect_pending(phone, 0)
    phone.get_by_role("button", name="取り消す").dblclick(delay=150)
    expect_totals(phone, 0, 0)
    expect_pending(phone, 0)
    assert [entry.kind for entry in match_of(event).sheet.entries.all()] == ["dealer", "hand", "undo"]


def test_a_second_tap_that_lands_on_the_next_sheets_undo_is_ignored(phone, event):
    for total in (5, 10, 15):
        save_hand(phone, "あや", ["みみ"])
        expect_pending(phone, 0)
        expect_totals(phone, total, 0)
    for second, total in [(100.0, 10), (100.3, 10), (102.0, 5)]:
        phone.clock.set_fixed_time(second)
        press(phone, "取り消す")
        expect_pending(phone, 0)
        expect_totals(phone, total, 0)
    assert hands(event) == [("あや", 5)]


def test_a_second_tap_that_lands_on_a_link_does_not_follow_it(phone):
    link = phone.get_by_role("link", name="時間切れで終了")
    second_tap = "new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2})"
    assert link.evaluate(f"link => link.dispatchEvent({second_tap})") is False


def test_a_browser_that_refuses_storage_posts_the_form_in_the_ordinary_way(phone, event):
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    save_hand(phone, "あや", ["みみ"])
    expect_totals(phone, 5, 0)
    assert hands(event) == [("あや", 5)]


def test_time_can_be_called_when_the_connection_drops_with_nothing_waiting(phone, event):
    phone.context.set_offline(True)
    expect(phone.locator("#cut-off")).to_be_visible()
    phone.get_by_role("link", name="この局で最後").click()
    phone.get_by_role("button", name="この局で最後").click()
    save_hand(phone, "あや", ["みみ"])
    expect(phone.locator(".course")).to_have_text("暫定 試合終了")
    phone.context.set_offline(False)

    expect(phone.get_by_role("heading", name="試合終了")).to_contain_text("時間切れ")
    assert hands(event) == [("あや", 5)]


def test_an_ikki_game_and_its_replay_are_scored_offline_and_the_replay_adds_nothing(open_page):
    event = make_event(["A", "B", "C"], {"format": "tables", "seats": 3, "rounds": 1}, game="ikki")
    phone, match = open_page(), match_of(event)
    join(phone, referees.issue_link(event, ORGANISER))
    open_match(phone, "A")
    phone.context.set_offline(True)
    for count, scores in enumerate((["１２", "12", "30"], ["20", "9"]), 1):
        for name, score in zip(match.names, scores, strict=False):
            phone.get_by_role("textbox", name=name, exact=True).fill(score)
        if count == 2:
            phone.get_by_label("同点による再戦").check()
        press(phone, "このゲームを保存")
        expect_pending(phone, count)
    expect_totals(phone, 12, 12, 30)
    phone.context.set_offline(False)

    expect(phone.locator(".side.won .who")).to_have_text(match.names[1])
    expect_totals(phone, 12, 12, 30)
