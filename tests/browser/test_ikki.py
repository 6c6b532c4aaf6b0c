from itertools import combinations

from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, expect_totals, follow, press, sign_in
from tests.events import make_event, match_of
from tournament.models import Tournament

# Each scores their place in this list times four, so that the first wins every table.
PLAYERS = ["葵", "蓮", "結衣", "陽菜", "湊", "凛", "悠真", "芽依", "樹"]
SAVE = "このゲームを保存"


def seated(page):
    return page.locator(".scoreboard .who").all_inner_texts()


def player(page, name):
    return page.get_by_role("group", name=name, exact=True)


def type_scores(page, scores):
    for name, score in scores.items():
        player(page, name).get_by_role("textbox").fill(str(score))
    press(page, SAVE)


def test_nine_players_at_tables_of_three_play_to_a_champion(open_page, owner):
    page = open_page()
    sign_in(page)
    press(page, "大会を作る")
    page.get_by_label("大会名").fill("一姫杯")
    page.get_by_label("一姫闘戦（多人数卓）").check()
    page.locator("[name=players]").fill("\n".join(PLAYERS))
    press(page, "この内容で作る")

    follow(page.locator("a.match.is-ready").first)
    pairs = []
    for _ in range(12):
        expect(page.get_by_role("heading", name="第1ゲーム")).to_be_visible()
        pairs += combinations(sorted(names := seated(page)), 2)
        type_scores(page, {name: 4 * PLAYERS.index(name) for name in names})
        follow(page.get_by_role("link", name="次の試合"))
    assert len(set(pairs)) == len(pairs) == 36

    # The final table takes three games: one in each way that a game can be entered.
    expect(page.locator(".scoreboard .who")).to_have_count(3)
    first, second, third = seated(page)
    player(page, first).get_by_label("ハイパー").check()
    type_scores(page, {first: 41, second: 7, third: 30})
    expect(player(page, first).get_by_role("alert")).to_contain_text("41点はあり得ません")
    type_scores(page, {first: 7})
    expect(page.get_by_role("heading", name="再戦")).to_be_visible()
    type_scores(page, {first: 1, second: 2})
    expect_totals(page, 7, 7, 30)
    expect(page.locator(".side").first).to_contain_text("姫 +2")

    press(page, "残りカードで入力")
    for name, cards in {first: ["9", "8"], second: ["全部表"], third: ["1"]}.items():
        for card in cards:
            player(page, name).get_by_label(card, exact=True).check()
    expect(page.locator(".preview")).to_contain_text(f"{second} の勝ち")
    expect_no_sideways_scroll(page)
    press(page, SAVE)
    expect_totals(page, 24, 7, 31)

    press(page, "並び順で入力")
    for name in (first, second, third):
        player(page, name).get_by_role("textbox").fill("294713685")
    player(page, first).get_by_label("ハイパー", exact=True).check()
    expect_no_sideways_scroll(page)
    press(page, SAVE)
    expect_totals(page, 44, 46, 70)
    expect(page.locator(".run")).to_have_count(3)
    expect_no_sideways_scroll(page)

    spectator = open_page(java_script_enabled=False)
    spectator.goto(Tournament.objects.get().get_absolute_url())
    expect(spectator.locator(".champion")).to_contain_text(PLAYERS[0])
    expect(spectator.get_by_role("columnheader", name="姫").first).to_be_visible()
    expect_no_sideways_scroll(spectator)


def test_games_entered_without_a_connection_are_sent_in_order(open_page, owner):
    event = make_event(PLAYERS[:2], game="ikki", owner=owner, rules={"games": 2}, slug="cup")
    page = open_page()
    sign_in(page)
    page.goto(f"/referee/cup/matches/{match_of(event).pk}/")
    page.context.set_offline(True)
    type_scores(page, {"葵": 3, "蓮": 20})
    expect_totals(page, 3, 20)
    type_scores(page, {"葵": 10, "蓮": 9})
    expect_totals(page, 13, 29)
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="試合終了")).to_be_visible()
    assert match_of(event).sheet.places == [1, 2]
