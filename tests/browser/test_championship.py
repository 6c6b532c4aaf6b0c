from itertools import cycle

from playwright.sync_api import expect

from tests.browser.people import (
    enter_totals,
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
from tests.events import play
from tournament.models import Tournament
from tournament.services import accounts
from tournament.services.example import GROUPS, RESULTS, K, S

KAITO = "かいと"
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


def set_up_2002(open_page):
    """From an empty database. Returns the organiser's page, on the referees' link."""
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
    return organiser


def take_up_a_phone(open_page, organiser, name):
    phone = open_page()
    phone.goto(organiser.locator(".address a").get_attribute("href"))
    phone.get_by_label("お名前").fill(name)
    press(phone, "はじめる")
    return phone


def score(phone, hands):
    for winner, yaku, cards, sums in hands:
        tap_hand(phone, winner, yaku, cards)
        expect(phone.locator(".preview")).to_contain_text(sums)
        expect_no_sideways_scroll(phone)
        save(phone, "この局を保存")


def test_the_2002_championship_from_two_phones_with_a_gap_a_clash_and_a_late_correction(open_page):
    organiser = set_up_2002(open_page)
    first, second = phones = [take_up_a_phone(open_page, organiser, name) for name in ("相沢", "井上")]

    # One result goes in the wrong way round, which sends the wrong player to the final.
    right = next(scores for scores in RESULTS if set(scores) == {S, KAITO})
    for scores, phone in zip(RESULTS, cycle(phones)):
        open_match(phone, *scores)
        enter_totals(phone, {S: right[KAITO], KAITO: right[S]} if scores is right else scores)
        press(phone, "‹ 担当の試合")
    press(organiser, "大会形式")
    press(organiser, "残りの回戦を打ち切る")
    press(organiser, "打ち切る")
    press(organiser, "保存")
    expect(organiser.get_by_role("status")).to_have_text("4試合を中止しました。")
    for phone in phones:
        phone.reload()
        open_match(phone, KAITO, K)
    save(first, K)

    organiser.goto(f"/referee/{Tournament.objects.get().slug}/")
    open_match(organiser, S, KAITO)
    follow(organiser.get_by_role("link", name="訂正"))
    for name, points in right.items():
        organiser.get_by_role("textbox", name=name, exact=True).fill(str(points))
    press(organiser, "結果を保存")
    expect(organiser.locator("button[value=keep]")).to_be_visible()
    follow(organiser.locator("button[value=replay]"))
    expect_pending(organiser, 0)

    # Both open sheets follow: first to the right finalists, and then to each other's hands.
    save(first, S)
    score(first, FINAL[:2])
    expect_totals(second, 1, 1)
    second.context.set_offline(True)
    for winner, yaku, cards, _sums in FINAL[2:6]:
        tap_hand(second, winner, yaku, cards)
        press(second, "この局を保存")
    expect_pending(second, 4)
    expect_totals(second, 9, 6)
    score(first, [FINAL[2], (K, ["剣"], None, "剣 5"), FINAL[4]])
    second.context.set_offline(False)

    expect(second.locator("#clash .totals dd")).to_have_text(["7", "6", "8", "6", "13", "6"])
    expect_no_sideways_scroll(second)
    save(second, "自分の入力を採用")
    expect_totals(first, 9, 6)
    score(first, FINAL[6:])
    press(first, "時間切れで終了")
    press(first, "時間切れで終了")
    for phone in phones:
        expect(phone.get_by_role("heading", name="試合終了")).to_contain_text("時間切れ")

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
    expect(spectator.locator(".side", has_text=K)).to_contain_text("親はあと1回")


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
