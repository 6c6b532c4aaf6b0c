from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.people import (
    enter_totals,
    expect_no_sideways_scroll,
    expect_totals,
    follow,
    open_match,
    press,
    save,
    sign_in,
)
from tests.events import KNOCKOUT, make_event, match_of, write
from tournament.services import example


def play_all(page, count):
    """The name that comes first in the alphabet wins, by a margin of its own so that no tie is dead."""
    for _ in range(count):
        follow(page.locator("a.match.is-ready").first)
        winner, loser = sorted(page.locator(".scoreboard .who").all_inner_texts())
        enter_totals(page, {winner: 2 ** (ord("F") - ord(winner)), loser: 0})
        press(page, "‹ 進行")


def test_a_swiss_leads_into_a_top_cut(open_page, owner):
    page = open_page()
    sign_in(page)
    press(page, "大会を作る")
    page.get_by_label("大会名").fill("杯")
    page.get_by_role("textbox", name="選手").fill("\n".join("ABCD"))
    page.get_by_label("大会形式").select_option("swiss")
    press(page, "この内容で作る")
    play_all(page, 2)

    press(page, "次の回戦を組む")
    expect(page.get_by_text("未発表")).to_be_visible()
    expect_no_sideways_scroll(page)
    proposed = page.locator(".pairings").inner_text()
    for is_as_proposed in (True, False):
        page.get_by_label("入れ替える選手").select_option(label="A")
        page.get_by_label("入れ替える相手").select_option(label="D")
        assert (page.locator(".pairings").inner_text() == proposed) == is_as_proposed
        press(page, "入れ替える")
    press(page, "この組み合わせを発表")
    play_all(page, 2)

    expect(page.locator("a.match.is-ready")).to_contain_text("決勝")
    play_all(page, 1)
    expect(page.locator(".champion b")).to_have_text("A")


def test_a_correction_after_the_final_has_begun_shows_its_effect_and_can_replay_it(open_page, groups_2002):
    example.play_final(groups_2002, hands=4)
    page = open_page()
    sign_in(page)
    page.goto("/organise/t/cup/")
    open_match(page, "すけぞー", "かいと")
    follow(page.get_by_role("link", name="訂正"))
    for name, score in {"すけぞー": "6", "かいと": "7"}.items():
        page.get_by_role("textbox", name=name, exact=True).fill(score)
    # The entry stays in the outbox until its preview is answered.
    press(page, "結果を保存")

    expect(page.locator("main")).to_contain_text("すけぞー に代わって かいと が入ります")
    expect(page.locator("#downstream .alert-warning")).to_contain_text("決勝: 河上小鉄 – すけぞー")
    save(page, "保存して、正しい選手でやり直す")
    expect_totals(page, 7, 6)

    page.goto("/t/cup/matches/")
    expect(page.locator(".match.is-ready")).to_contain_text("かいと")
    page.locator(".match.is-shelved").click()
    expect_totals(page, 7, 6)


def test_a_phone_hides_a_bye_unless_it_decides_the_final(open_page):
    event = make_event("ABC", KNOCKOUT, slug="cup")
    write(match_of(event, "B", "C"), "forfeit", absent=[0, 1])
    page = open_page()
    page.goto("/t/cup/")
    expect(page.locator(".bracket h4:visible")).to_have_text(["準決勝", "決勝"])
    expect(page.locator(".bye:visible")).to_have_count(1)
    page.set_viewport_size({"width": 1200, "height": 800})
    expect(page.locator(".bye:visible")).to_have_count(2)


def test_switching_language_keeps_a_half_filled_form(open_page, owner):
    page = open_page()
    sign_in(page)
    press(page, "大会を作る")
    page.get_by_label("大会名").fill("杯")
    page.get_by_role("textbox", name="選手").fill("A\nB")
    page.get_by_label("大会形式").select_option("swiss")
    page.locator("[name=preset]").last.check()
    press(page, "English")
    expect(page.get_by_label("Event name")).to_have_value("杯")
    expect(page.locator("[name=players]")).to_have_value("A\nB")
    expect(page.locator("[name=outline]")).to_have_value("swiss")
    expect(page.locator("[name=preset]").last).to_be_checked()
    page.goto("/organise/new/")
    expect(page.get_by_label("Event name")).to_be_empty()


def test_switching_language_keeps_cells_that_were_previewed(open_page, owner):
    page = open_page()
    sign_in(page)
    page.goto(reverse("spreadsheets:players", args=[make_event(0, owner=owner).slug]))
    page.locator("[name=pasted]").fill("A\nB")
    press(page, "内容を確認")
    expect(page.locator("[name=confirm]")).to_be_visible()
    press(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("[name=pasted]")).to_have_value("A\nB")
