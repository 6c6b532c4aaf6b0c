"""However large a round is, each of its matches can be found."""

import re

import pytest

from tests.events import KNOCKOUT, ORGANISER, make_event
from tournament.models import Match
from tournament.services import swiss


def sheets_on(response):
    return {int(pk) for pk in re.findall(r'href="/t/cup/matches/(\d+)/"', response.text)}


def first_round():
    return set(Match.objects.filter(round=1).exclude(status="bye").values_list("pk", flat=True))


def test_a_knockout_of_65_has_its_first_round_on_screen_projector_and_paper(desk, owner):
    make_event(65, KNOCKOUT, owner=owner, slug="cup")
    for page in ("/t/cup/", "/t/cup/projector/slides/", "/organise/t/cup/hall/standings/"):
        assert first_round() <= sheets_on(desk.get(page)), page
    assert re.findall(r'class="(bracket.*?)"', desk.get("/t/cup/").text) == ["bracket", "bracket is-tree"]


@pytest.mark.parametrize(("stage", "page"), [(KNOCKOUT, "/t/cup/"), ({"format": "swiss"}, "/t/cup/groups/1-1/")])
def test_a_round_too_large_to_draw_has_pages_of_its_own(db, client, monkeypatch, stage, page):
    for limit in ("LARGEST_ROUND", "LARGEST_BRACKET_ROUND"):
        monkeypatch.setattr(f"tournament.display.group_rounds.{limit}", 2)
    monkeypatch.setattr("tournament.views.public.MATCHES_ON_A_PAGE", 3)
    event = make_event(8, stage, slug="cup")
    if not Match.objects.exists():
        swiss.pair_round(event.stages.get(), ORGANISER)
    [link] = re.findall(r'href="([^"]+)">Matches of round 1<', client.get(page).text)
    [further] = re.findall(r'href="([^"]+)">Next<', client.get(link).text)
    assert sheets_on(client.get(link)) | sheets_on(client.get(further)) == first_round()
    assert client.get(link.replace("round-1", "round-9")).status_code == 404


def test_paper_and_the_projector_have_no_links_so_they_draw_every_round(desk, owner, monkeypatch):
    monkeypatch.setattr("tournament.display.group_rounds.LARGEST_BRACKET_ROUND", 2)
    make_event(8, KNOCKOUT, owner=owner, slug="cup")
    for page in ("/t/cup/projector/slides/", "/organise/t/cup/hall/standings/"):
        response = desk.get(page)
        assert (first_round() <= sheets_on(response), "Matches of round" in response.text) == (True, False)
