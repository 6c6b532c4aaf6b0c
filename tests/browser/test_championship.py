from playwright.sync_api import expect

from tests.browser.people import (
    enter_totals,
    expect_no_sideways_scroll,
    expect_totals,
    open_match,
    press,
    save,
    sign_in,
    tap_hand,
)
from tests.events import play
from tournament.models import Tournament
from tournament.services import accounts
from tournament.services.example import GROUPS, RESULTS, K, S

FINAL = [
    (S, ["いもうと"], None, "いもうと 1"),
    (K, ["いもうと"], None, "いもうと 1"),
    (S, ["みみ"], None, "みみ 5"),
    (K, ["剣", "ファンタジー"], None, "剣 5 + ファンタジー 1 = 6"),
    (K, ["無印"], None, "無印 1"),
    (K, ["いもうと"], None, "いもうと 1"),
    (S, ["いもうと"], 6, "いもうと 2"),
    (S, ["ファンタジー"], None, "ファンタジー 1"),
    (S, ["眼鏡っ娘"], None, "眼鏡っ娘 1 × 2 = 2"),
    (S, ["無印"], None, "無印 1"),
    (S, ["眼鏡っ娘"], None, "眼鏡っ娘 1 × 2 = 2"),
    (S, ["眼鏡っ娘"], None, "眼鏡っ娘 1 × 2 = 2"),
]
PUBLISHED = {
    "黒組": [("河上小鉄", "+60", "6"), ("及川", "+12", "6"), ("もきー", "-28", "0"), ("緋山", "-44", "0")],
    "銀組": [("すけぞー", "+34", "6"), ("かいと", "+8", "3"), ("しゅにん", "-27", "3"), ("ますべ", "-15", "0")],
}


def test_the_2002_championship_runs_from_an_empty_database_to_its_champion(open_page):
    organiser = open_page()
    organiser.goto(f"/join/{accounts.invite_first_organiser()}/")
    organiser.locator("[name=username]").fill("はいぼく")
    for field in organiser.locator("[type=password]").all():
        field.fill("megane-2002-cup")
    press(organiser, "登録する")

    press(organiser, "大会を作る")
    organiser.get_by_label("大会名").fill("第１回モエモエ杯眼鏡選手権")
    organiser.get_by_label("Glasses 2002").check()
    entrants = [f"{name}({note})" for players in GROUPS.values() for name, note in players]
    organiser.get_by_label("選手").fill("\n".join(entrants))
    press(organiser, "この内容で作る")

    press(organiser, "大会形式")
    press(organiser, "組み分けを変更")
    for group, players in GROUPS.items():
        for name, _ in players:
            organiser.get_by_role("group", name=name).get_by_label(group).check()
    press(organiser, "この組み分けで保存")

    press(organiser, "審判")
    press(organiser, "リンクを作る")
    referee = open_page()
    referee.goto(organiser.locator(".address a").get_attribute("href"))
    referee.get_by_label("お名前").fill("相沢")
    press(referee, "はじめる")
    for scores in RESULTS:
        open_match(referee, *scores)
        enter_totals(referee, scores)
        press(referee, "‹ 担当の試合")

    press(organiser, "大会形式")
    press(organiser, "残りの回戦を打ち切る")
    press(organiser, "打ち切る")
    expect(organiser.get_by_role("status")).to_have_text("4試合を中止しました。")

    referee.reload()
    open_match(referee, S, K)
    save(referee, S)
    for winner, yaku, cards, sums in FINAL:
        tap_hand(referee, winner, yaku, cards)
        expect(referee.locator(".preview")).to_contain_text(sums)
        expect_no_sideways_scroll(referee)
        save(referee, "この局を保存")
    press(referee, "時間切れで終了")
    press(referee, "時間切れで終了")
    expect(referee.get_by_role("heading", name="試合終了")).to_contain_text("時間切れ")

    spectator = open_page(java_script_enabled=False)
    spectator.goto(Tournament.objects.get().get_absolute_url())
    expect(spectator.locator(".champion")).to_contain_text(f"属性王 {S}")
    for group, rows in PUBLISHED.items():
        table = spectator.locator(".group", has=spectator.get_by_role("heading", name=group)).locator(".standings")
        expect(table.locator("td.name a")).to_have_text([name for name, _, _ in rows])
        expect(table.locator("td:nth-last-child(2)")).to_have_text([difference for _, difference, _ in rows])
        expect(table.locator("td.points")).to_have_text([points for _, _, points in rows])
    open_match(spectator, S, K)
    expect_totals(spectator, 9, 16)
    expect(spectator.locator(".side", has_text=S)).to_contain_text("親 3回目")
    expect(spectator.locator(".side", has_text=K)).to_contain_text("親 2回済")


def test_two_clicks_and_two_fields_lead_from_signing_in_to_the_first_match(open_page, owner):
    page = open_page(width=1280)
    sign_in(page)
    press(page, "大会を作る")
    page.get_by_label("大会名").fill("杯")
    page.get_by_label("選手").fill("\n".join("ABCDEFGH"))
    press(page, "この内容で作る")

    expect(page.locator(".match.is-ready")).to_have_count(12)
    assert [(stage.format, stage.group_count) for stage in Tournament.objects.get().stages.all()] == [
        ("league", 2),
        ("knockout", 1),
    ]


def test_an_open_standings_page_shows_new_results_by_itself(open_page, drawn_2002):
    page = open_page()
    page.goto("/t/cup/")
    with page.expect_response(lambda response: response.status == 304):
        pass
    for scores, shown in (({"緋山": 3, "河上小鉄": 43}, "43-3"), ({"及川": 9, "もきー": 1}, "9-1")):
        play(drawn_2002, **scores)
        expect(page.locator(".cross-table").first).to_contain_text(shown)
