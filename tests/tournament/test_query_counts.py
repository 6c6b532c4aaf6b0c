"""Each page makes a fixed number of queries, the same for 16 players as for 64. Saves have budgets of their own."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import KNOCKOUT, LEAGUE, make_event, write
from tournament.models import Match

SHAPES = {
    "groups": lambda size: [LEAGUE | {"group_count": size // 4}, KNOCKOUT],
    "swiss": lambda size: [{"format": "swiss", "advance": 4}, KNOCKOUT],
    "knockout": lambda size: [KNOCKOUT],
}
# For each shape in turn, on the first visit after a result.
QUERIES = {
    "/t/cup/": (19, 19, 19),
    "/t/cup/matches/": (9, 9, 9),
    "/t/cup/players/": (6, 6, 6),
    "/t/cup/players/1/": (16, 16, 10),
    "/t/cup/groups/1-1/": (19, 19, 17),
    "/t/cup/rules/": (10, 10, 8),
    "/t/cup/results/": (11, 11, 11),
    "/organise/t/cup/": (30, 37, 30),
    "/organise/t/cup/players/": (8, 8, 8),
    "/organise/t/cup/stages/": (19, 19, 15),
    "/organise/t/cup/history/": (5, 5, 5),
    "/organise/t/cup/referees/": (6, 6, 6),
    "/referee/cup/": (13, 13, 13),
    "/referee/cup/matches/{match}/": (11, 11, 11),
}


def visit(client, path, status=200, headers=None):
    """How many queries it took."""
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path, headers=headers).status_code == status
    return len(queries)


@pytest.mark.parametrize("size", [16, 64])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_page_makes_its_number_of_queries(desk, owner, shape, size):
    event = make_event(size, *SHAPES[shape](size), owner=owner, slug="cup")
    earlier, match = Match.objects.of(event).to_play()[:2]
    write(earlier, "totals", scores=[1, 0])
    desk.get("/t/cup/")
    write(match, "dealer", seat=0)
    write(match, "hand", winner=0, yaku={"sword": None})
    write(match, "totals", scores=[5, 0])
    column = list(SHAPES).index(shape)
    made = {path: visit(desk, path.format(match=match.pk)) for path in QUERIES}
    assert made == {path: numbers[column] for path, numbers in QUERIES.items()}


@pytest.mark.parametrize("page", ["", "matches/", "embed/", "projector/slides/"])
def test_another_reader_or_a_poll_of_an_unchanged_page_makes_one_query(db, client, page):
    make_event(4, slug="cup")
    path = f"/t/cup/{page}"
    held = {"If-None-Match": client.get(path)["ETag"]}
    assert (visit(client, path), visit(client, path, 304, held)) == (1, 1)


def test_the_format_page_opens_for_more_players_than_sqlite_allows_terms_in_one_query(desk, owner):
    make_event(1000, LEAGUE | {"group_count": 250}, KNOCKOUT, owner=owner, slug="cup")
    response = desk.get("/organise/t/cup/stages/")
    assert (response.status_code, "Group stage" in response.text, "Finals" in response.text) == (200, True, True)
