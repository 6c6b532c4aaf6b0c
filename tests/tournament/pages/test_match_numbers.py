"""A match has one number, which no other in its event has."""

import re

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, write
from tournament.exports import results
from tournament.models import Match
from tournament.services import players, swiss
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall

pytestmark = pytest.mark.django_db


def numbers(event, **which):
    return list(Match.objects.of(event).filter(**which).values_list("number", flat=True))


def test_numbers_run_through_the_groups_and_stages_in_the_order_of_play():
    assert numbers(make_event(8, LEAGUE | {"group_count": 2, "advance": 2}, KNOCKOUT)) == list(range(1, 16))


def test_the_finals_leave_room_for_a_swiss_that_is_not_paired_yet():
    event = make_event(6, {"format": "swiss", "rounds": 3, "advance": 4}, KNOCKOUT)
    if not numbers(event, group__stage__number=1):
        swiss.pair_next_round(event.stages.first(), ORGANISER)
    assert numbers(event) == [1, 2, 3, 10, 11, 12]


def test_a_latecomers_matches_take_no_number_that_is_on_paper():
    event = make_event(4, LEAGUE | {"advance": 2}, KNOCKOUT)
    write(Match.objects.first(), "totals", scores=[1, 0])
    printed = dict(Match.objects.values_list("pk", "number"))
    players.add_players(event, ORGANISER, [Entrant("Late")])
    assert dict(Match.objects.filter(pk__in=printed).values_list("pk", "number")) == printed
    assert sorted(numbers(event)) == list(range(1, 12))


def test_the_number_on_a_paper_sheet_is_on_every_page_that_shows_the_match(desk, owner):
    event = make_event(8, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner, slug="cup")
    set_hall(event, ORGANISER, tables=4)
    match = Match.objects.filter(group__number=2).first()
    pages = [
        *(f"/organise/t/cup/{page}" for page in ("", "hall/sheets/1-1/", "hall/pairings/")),
        *(f"/t/cup/{page}/" for page in ("matches", f"matches/{match.pk}", "groups/1-2", "projector/slides")),
        *("/t/cup/players/2/", "/referee/cup/", f"/referee/cup/matches/{match.pk}/"),
    ]
    assert [page for page in pages if not re.search(r">#3\b", desk.get(page).text)] == []
    assert desk.get(f"/api/v1/tournaments/cup/matches/{match.pk}").json()["number"] == 3
    assert next(row["match"] for row in results(event) if row["group"] == "Group B") == 3
