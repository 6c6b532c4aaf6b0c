from playwright.sync_api import expect

from tests.browser.people import expect_no_sideways_scroll, expect_pending, expect_totals, follow, press, save, sign_in
from tournament.models import Tournament

# What each scores at every table, so that the first wins them all.
SCORES = {"葵": 42000, "蓮": 300, "結衣": 0, "陽菜": -1, "湊": -80, "凛": -900, "悠真": -7000, "芽依": -32000}


def type_scores(page):
    expect(page.locator(".scoreboard .who")).to_have_count(4)
    names = page.locator(".scoreboard .who").all_inner_texts()
    for name in names:
        page.get_by_role("textbox", name=name, exact=True).fill(str(abs(SCORES[name])))
        if SCORES[name] < 0:
            page.get_by_role("button", name=f"{name}のプラス・マイナス").click()
    expect_no_sideways_scroll(page)
    return [SCORES[name] for name in names]


def test_a_game_with_negative_scores_at_tables_of_four_is_played_to_its_champion(open_page, owner):
    page = open_page()
    sign_in(page)
    press(page, "大会を作る")
    page.get_by_label("大会名").fill("年末麻雀会")
    expect(page.get_by_label("ゲーム名")).to_be_hidden()
    page.get_by_role("radio", name="その他のゲーム").check()
    page.get_by_label("ゲーム名").fill("麻雀")
    page.get_by_label("1試合の人数").select_option("4")
    page.locator("[name=players]").fill("\n".join(SCORES))
    press(page, "この内容で作る")

    follow(page.locator("a.match.is-ready").first)
    for _ in range(8):
        type_scores(page)
        save(page, "結果を保存")
        follow(page.get_by_role("link", name="次の試合"))

    scores = type_scores(page)
    page.context.set_offline(True)
    press(page, "結果を保存")
    expect_pending(page, 1)
    expect_totals(page, *scores)
    page.context.set_offline(False)
    expect_pending(page, 0)

    event = Tournament.objects.get(name="年末麻雀会")
    page.goto(event.get_absolute_url())
    expect(page.locator(".champion")).to_contain_text("葵")
    expect_no_sideways_scroll(page)
