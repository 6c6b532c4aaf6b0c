import io
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.people import press, sign_in
from tests.events import KNOCKOUT, LEAGUE, make_event, play
from tournament.models import Match

A4_POINTS = (595, 842)
FITS = "slide => slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth"
LONG = "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末雲来末風来末食う寝る処に住む処やぶら小路の藪柑子"
# Each is as long as a name may be.
NAMES = [(f"{number:02}" + LONG * 2)[:60] for number in range(16)]


def printed(page):
    """The text on each sheet of paper, without spaces."""
    papers = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert {(round(paper.mediabox.width), round(paper.mediabox.height)) for paper in papers} == {A4_POINTS}
    return ["".join(unicodedata.normalize("NFKC", paper.extract_text()).split()) for paper in papers]


@pytest.mark.parametrize(
    ("game", "players", "stage", "rules", "count"),
    [
        ("moemoe", 8, {"format": "league", "group_count": 2}, {}, 12),
        ("moemoe", 2, LEAGUE, {"dealer_turns": 50}, 1),
        ("ikki", 12, {"format": "tables", "seats": 6, "rounds": 1}, {}, 2),
    ],
)
def test_score_sheets_with_long_japanese_names_take_one_a4_page_each(
    open_page, owner, game, players, stage, rules, count
):
    event = make_event(NAMES[:players], stage, game=game, owner=owner, rules=rules)
    page = open_page(width=1280)
    sign_in(page)
    page.goto(f"/organise/t/{event.slug}/hall/")
    press(page, "全試合のスコアシート")

    papers = printed(page)
    assert len(papers) == count
    for text, match in zip(papers, Match.objects.of(event), strict=True):
        # The names head a sheet and the totals end it.
        assert all(name in text for name in match.names)
        assert text.count("合計") >= len(match.names)
    page.emulate_media(media="print")
    overflowing = (
        ".one-page, .sheet-grids",
        "all => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length",
    )
    assert page.eval_on_selector_all(*overflowing) == 0


def test_the_certificate_is_one_page_with_the_champions_name(open_page, owner):
    event = make_event(NAMES[:2], KNOCKOUT, owner=owner)
    play(event, **{NAMES[0]: 1, NAMES[1]: 9})
    page = open_page()
    sign_in(page)
    page.goto(f"/organise/t/{event.slug}/hall/certificate/")
    [text] = printed(page)
    assert "属性王" in text
    assert NAMES[1] in text


def test_the_projector_turns_its_slides_keeps_its_place_on_a_new_result_and_never_overflows(open_page):
    event = make_event(NAMES[:16], {"format": "league", "group_count": 2, "advance": 4}, KNOCKOUT)
    page = open_page(viewport={"width": 1024, "height": 768})
    page.clock.install()
    page.goto(f"/t/{event.slug}/projector/")
    expect(page.locator("#progress")).to_have_text("1 / 4")
    for headings in (["この回戦の対戦"], ["A組", "B組"]):
        page.clock.fast_forward(10_000)
        expect(page.locator(".is-shown h2")).to_have_text(headings)
        assert page.eval_on_selector(".is-shown", FITS)

    page.keyboard.press("Space")
    first, second = Match.objects.of(event).first().names
    play(event, **{first: 43, second: 3})
    page.clock.fast_forward(30_000)
    expect(page.locator(".is-shown .difference").first).to_have_text("+40")

    page.context.set_offline(True)
    page.clock.fast_forward(3000)
    expect(page.locator("#cut-off")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".is-shown h2")).to_have_text(["決勝トーナメント"])
    assert page.eval_on_selector(".is-shown", FITS)
