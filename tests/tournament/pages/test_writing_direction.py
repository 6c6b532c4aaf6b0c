"""A name affects nothing outside itself, whichever way it runs."""

import re

import pytest

from scoring.bidi import isolated
from tests.events import ORGANISER, make_event, play, write
from tournament.models import Match
from tournament.services import departures

OPEN, CLOSE, REVERSE = "\u2068", "\u2069", "\u202e"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("河上小鉄 👩\u200d👧", "河上小鉄 👩\u200d👧"),
        (f"a{REVERSE}b", f"{OPEN}a{REVERSE}b{CLOSE}"),
        ("ليلى", f"{OPEN}ليلى{CLOSE}"),
        (f"a{CLOSE}{REVERSE}b", f"{OPEN}a{REVERSE}b{CLOSE}"),
        ("a\u2067b", f"{OPEN}a\u2067b{CLOSE}{CLOSE}"),
    ],
)
def test_only_text_that_could_turn_its_neighbours_is_fenced_in(name, shown):
    assert isolated(name) == shown


def unfenced(html):
    while (rest := re.sub(f"{OPEN}[^{OPEN}{CLOSE}<]*{CLOSE}", "", html)) != html:
        html = rest
    return html


def test_no_sentence_holds_a_name_that_is_not_fenced_in(desk, owner):
    event = make_event("ABCD", owner=owner, slug="cup")
    match = play(event, A=12, D=3)
    event.players.filter(name="A").update(name=f"A{REVERSE}")
    play(event, B=5, C=3)
    departures.withdraw(event.players.get(number=1), ORGANISER, reason=f"ill{REVERSE}")
    pages = ["/t/cup/players/1/", "/t/cup/matches/", f"/referee/cup/matches/{match.pk}/", "/organise/t/cup/history/"]
    for page in ("/t/cup/", *pages):
        # These are fences in themselves.
        html = re.sub(r'<th .*?</th>|<bdi>.*?</bdi>|data-initial=".*?"', "", desk.get(page).text)
        assert (REVERSE in html, REVERSE in unfenced(html)) == (True, False), page


def test_nor_does_the_history_or_the_report_of_a_finished_event(desk, owner):
    make_event([f"A{REVERSE}", "B", "C"], owner=owner, slug="cup")
    for match in Match.objects.all():
        write(match, "totals", scores=[12, 3])
    for page in ("/t/cup/", "/t/cup/results/", "/t/cup/report/", "/organise/t/cup/history/"):
        html = re.sub(r"<th .*?</th>|<meta .*?>", "", desk.get(page).text)
        assert re.findall(f".{{0,40}}{REVERSE}", unfenced(html)) == [], page
    assert f"{OPEN}A{REVERSE}{CLOSE} – B" in desk.get("/organise/t/cup/history/").text
