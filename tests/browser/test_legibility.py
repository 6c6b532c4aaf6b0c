"""What only a browser can tell: whether names, headings and paper are whole."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import sign_in
from tests.browser.test_hall import printed
from tests.events import KNOCKOUT, make_event, play, write
from tournament.models import Match
from tournament.models.timing import Schedule

TWELVE = [f"{first}野宮三郎左衛門時貞之助" for first in "一二三四五六七八九十百千"]
# The text of each element that does not lie wholly inside its own box.
CUT_SHORT = """all => all.filter((each) => {
  const text = document.createRange();
  text.selectNodeContents(each);
  const [inner, outer] = [text.getBoundingClientRect(), each.getBoundingClientRect()];
  return inner.right > outer.right + 1 || inner.bottom > outer.bottom + parseFloat(getComputedStyle(each).fontSize) / 2;
}).map((each) => each.textContent)"""
LINES = """each => {
  const text = document.createRange();
  text.selectNodeContents(each);
  return text.getClientRects().length;
}"""


def expect_whole_on_every_slide(page, names, count):
    seen = 0
    expect(page.locator("#progress")).to_contain_text("1 /")
    for _slide in range(int(page.inner_text("#progress").split("/")[1])):
        assert page.eval_on_selector_all(f".is-shown {names}", CUT_SHORT) == []
        assert page.eval_on_selector(".is-shown", "slide => slide.scrollHeight <= slide.clientHeight")
        seen += page.locator(f".is-shown {names}").count()
        page.keyboard.press("ArrowRight")
    assert seen == count


@pytest.mark.parametrize("screen", [{"width": 1024, "height": 768}, {"width": 1280, "height": 720}])
def test_the_projector_shows_names_of_twelve_characters_whole(open_page, screen):
    knockout = make_event(TWELVE[:8], KNOCKOUT)
    for match in Match.objects.filter(round=1):
        write(match, "totals", scores=[21, 14])
    tables = make_event(TWELVE, {"format": "tables", "seats": 3, "rounds": 1}, game="ikki", rules={"games": 3})
    Schedule.objects.create(tournament=tables, tables=4)
    write(Match.objects.of(tables).first(), "scores", plays=[{"score": score} for score in (21, 14, 30)])

    page = open_page(viewport=screen)
    page.goto(f"/t/{knockout.slug}/projector/")
    expect_whole_on_every_slide(page, ".seat > :first-child", 14)
    page.goto(f"/t/{tables.slug}/projector/")
    expect_whole_on_every_slide(page, ".names b", 12)


def test_printed_standings_start_on_the_first_page_and_split_no_row(open_page, owner):
    event = make_event([f"Name{letter}" for letter in "ABCDEFGHIJKLMNOP"], owner=owner)
    for match in Match.objects.filter(round__lte=2):
        write(match, "totals", scores=[match.number, 0])
    page = open_page(width=1280)
    sign_in(page)
    page.goto(f"/organise/t/{event.slug}/hall/standings/")
    papers = printed(page)
    assert len(set(re.findall(r"Name[A-P]", papers[0]))) == 16
    assert [paper.count("○") + paper.count("×") for paper in papers if "星取表" in paper] == [2 + 2 * 16]


def test_a_heading_breaks_only_between_words(open_page):
    event = make_event(["Aoi Mizushima", "Ren", "Yui"], {"format": "league", "tiebreaks": ["princesses"]}, game="ikki")
    page = open_page(locale="en")
    page.goto(event.get_absolute_url())
    assert page.get_by_role("columnheader", name="Princesses").evaluate(LINES) == 1


def test_a_cross_table_stays_scrolled_when_a_result_comes(open_page):
    event = make_event(10)
    page = open_page()
    page.clock.install()
    page.goto(event.get_absolute_url(), wait_until="networkidle")
    page.locator(".scrolls").evaluate("table => table.scrollLeft = 120")
    play(event, P1=43, P10=3)
    page.clock.fast_forward(3000)
    expect(page.locator(".scrolls")).to_contain_text("43-3")
    assert page.locator(".scrolls").evaluate("table => table.scrollLeft") == 120


def test_a_page_that_is_cut_off_says_how_old_it_is(open_page):
    page = open_page(locale="en", timezone_id="Asia/Tokyo")
    page.clock.install(time="2030-05-05T14:00:00+09:00")
    page.goto(make_event(2).get_absolute_url(), wait_until="networkidle")
    page.context.set_offline(True)
    page.clock.fast_forward("03:10")
    expect(page.locator("#polling")).to_contain_text("Last updated at 14:00, 3 min ago.")


def test_a_blank_certificate_has_its_honorific_at_the_end_of_the_line(open_page, owner):
    event = make_event(2, owner=owner)
    page = open_page(width=1280)
    sign_in(page)
    page.goto(f"/organise/t/{event.slug}/hall/certificate/")
    line, honorific = page.locator(".holder").bounding_box(), page.get_by_text("殿").bounding_box()
    assert honorific["x"] > line["x"] + 0.85 * line["width"]
