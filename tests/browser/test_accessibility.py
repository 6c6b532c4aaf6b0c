"""axe-core finds nothing serious or critical on the pages that people use in the hall, in light and in dark."""

import os
from pathlib import Path

import pytest

from tests.browser.people import expect_no_sideways_scroll, press, sign_in
from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, play, write
from tournament.models import Match
from tournament.models.signup import SignUp
from tournament.own_page.services import links, notices, requests
from tournament.services import example, referees
from tournament.services.timing.schedule import set_hall

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
# The theme changes only colours.
BY_THEME = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
FINDINGS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  const grave = violations.filter((each) => ["serious", "critical"].includes(each.impact));
  return grave.map(({ id, nodes }) => `${id} (${nodes.length}) at ${nodes[0].target}: ${nodes[0].failureSummary}`);
}"""


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This test needs axe-core: run `npm ci --prefix tests/browser`.")
    return AXE.read_text("utf-8")


@pytest.fixture
def page(open_page):
    # Without motion, a change of theme is complete at once.
    page = open_page(reduced_motion="reduce")
    # A poll would replace the page while it is being read.
    page.route(
        "**/*", lambda route: route.fulfill(status=304) if "hx-request" in route.request.headers else route.fallback()
    )
    return page


@pytest.fixture
def findings(page, axe):
    def on(*paths):
        found = []
        for path in paths:
            page.emulate_media(color_scheme="light")
            assert page.goto(path).ok
            assert page.url.endswith(path)
            expect_no_sideways_scroll(page)
            page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
            page.evaluate(axe)
            for theme, options in BY_THEME.items():
                page.emulate_media(color_scheme=theme)
                page.wait_for_selector(f"html[data-bs-theme={theme}]")
                found += [f"{path}, {theme}: {each}" for each in page.evaluate(FINDINGS, options)]
        return found

    return on


@pytest.fixture
def live(transactional_db, owner):
    """In mid-play, and in a colour too pale to write white on."""
    settings = {"slug": "live", "colour": "#f0c240", "venue": "公会堂", "opponent_confirms": True}
    event = make_event("ABCD", LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, **settings)
    set_hall(event, ORGANISER, tables=2)
    play(event, A=9, B=2)
    write(in_play(), "dealer", seat=0)
    write(in_play(), "hand", winner=0, yaku={"sword": None})
    notices.post(event, ORGANISER, "昼休みは13時までです")
    requests.ask(event.players.get(name="C"), ORGANISER, "referee")
    return event


def in_play():
    return Match.objects.filter(group__stage__tournament__slug="live").to_play().first()


def test_the_check_finds_text_that_is_too_faint_in_one_theme(page, findings):
    page.route("**/home.css", lambda route: route.fulfill(content_type="text/css", body="h1 { color: #222; }"))
    assert [each.split(" (")[0] for each in findings("/")] == ["/, dark: color-contrast"]


def test_public_pages(findings, live):
    pages = ("", "matches/", f"matches/{in_play().pk}/", "players/", "players/1/", "groups/1-1/", "rules/")
    assert findings("/", *(f"/t/live/{each}" for each in pages)) == []


def test_the_announcement_the_sign_up_form_and_the_report(findings, groups_2002):
    example.play_final(groups_2002)
    coming = make_event(0, slug="coming", description="## ようこそ\n[地図](https://example.org/)", is_markdown=True)
    SignUp.objects.create(tournament=coming, is_open=True, cap=16)
    assert findings("/t/coming/about/", "/t/coming/sign-up/", "/t/cup/report/", "/t/cup/results/") == []


def test_a_players_own_pages(findings, live):
    home = links.issue(live.players.get(name="C"), ORGANISER).get_absolute_url()
    assert findings(home, f"{home}matches/{in_play().pk}/", f"{home}away/") == []


def test_a_referees_pages(page, findings, live):
    ikki = make_event(3, {"format": "tables", "seats": 3, "rounds": 1}, game="ikki", slug="ikki")
    page.goto(referees.issue_link(live, ORGANISER).get_absolute_url())
    page.fill("[name=name]", "Ref")
    press(page, "はじめる")
    page.goto(referees.issue_link(ikki, ORGANISER).get_absolute_url())
    sheets = f"/referee/live/matches/{in_play().pk}/", f"/referee/ikki/matches/{Match.objects.of(ikki).get().pk}/"
    assert findings("/referee/live/", *sheets) == []


def test_the_desk(page, findings, live):
    sign_in(page)
    assert findings("/organise/t/live/") == []


def test_help(findings):
    assert findings("/help/", "/help/organiser/", "/help/public-server/") == []


def test_learning_and_the_table(findings):
    assert findings("/learn/", "/learn/moemoe/", "/learn/ikki/") == []
