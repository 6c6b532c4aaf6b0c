"""Nobody's placing improves because those above them went home."""

import random

import pytest
from django.db import transaction

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, REPLAY, champion, make_event, match_of, play, write
from tests.tournament.test_leaving_late import gone_on, places, play_by_name
from tournament.models import Match, Slot
from tournament.services import departures, stages, swiss

pytestmark = pytest.mark.django_db

TWO_GROUPS = LEAGUE | {"group_count": 2, "advance": 1}
FIRST_STAGES = {
    "groups": TWO_GROUPS,
    "league": LEAGUE | {"advance": 2},
    "swiss": {"format": "swiss", "rounds": 2, "advance": 2},
    "knockout": KNOCKOUT | {"advance": 2},
    "double_elimination": {"format": "double_elimination", "advance": 2},
    "tables": {"format": "tables", "seats": 3, "rounds": 2, "advance": 2},
}


def leave(event, *names):
    for name in names:
        departures.withdraw(event.players.get(name=name), REPLAY)


def add_consolation(event, fields):
    stages.add_consolation(event.stages.first(), ORGANISER, **fields)


def play_on(event, **only):
    """The alphabet decides, by margins that leave no dead tie."""
    while True:
        if match := Match.objects.of(event).to_play().filter(**only).first():
            write(match, "totals", scores=[3 ** ("HGFEDCBA".index(name)) for name in match.names])
        elif (first := event.stages.first()).format == "swiss" and not Match.objects.of(event).filter(round=2):
            swiss.pair_round(first, ORGANISER)
        else:
            return


def wins(event):
    matches = Match.objects.of(event).current().for_display()
    seats = ((match, seat) for match in matches for seat in match.seats.all() if seat.player)
    return {(match.pk, seat.player.name) for match, seat in seats if seat.has_won or match.status == "bye"}


def finalists(event):
    return set(Slot.objects.filter(group__stage=event.stages.last()).values_list("player__name", flat=True))


@pytest.mark.slow
@pytest.mark.parametrize("consolation", [None, LEAGUE], ids=["alone", "consolation"])
@pytest.mark.parametrize("kind", FIRST_STAGES)
def test_leaving_lifts_only_those_who_then_win_a_match_or_take_the_seat(kind, consolation):
    chance = random.Random(f"{kind} {bool(consolation)}")
    names = chance.sample("ABCDEF", 6)
    event = make_event(names, FIRST_STAGES[kind], KNOCKOUT, game="other")
    play_on(event, group__stage__number=1)
    earned, won, through = places(event), wins(event), finalists(event)
    if consolation:
        add_consolation(event, consolation)

    def ending_without(*leavers):
        with transaction.atomic():
            leave(event, *leavers)
            play_on(event)
            deserving = {name for _match, name in wins(event) - won} | (finalists(event) - through)
            found = places(event)
            transaction.set_rollback(True)
        return found, deserving

    had_all_stayed, _deserving = ending_without()
    for leavers in (["A"], chance.sample("BCDEF", 3)):
        found, deserving = ending_without(*leavers)
        assert None not in found.values()
        for name in set(names) - deserving - set(leavers):
            best = min(had_all_stayed[name], earned[name]) if consolation else had_all_stayed[name]
            assert found[name] >= best, (leavers, name, found)


def test_a_qualifier_who_goes_home_is_placed_next_after_those_who_went_through():
    event = make_event("ABCDE", LEAGUE | {"advance": 2}, KNOCKOUT)
    play_by_name(event)
    leave(event, "A")
    assert gone_on(event) == ["B", "C"]
    play_by_name(event, 2)
    assert places(event) == {"B": 1, "C": 2, "A": 3, "D": 4, "E": 5}


def test_the_place_of_one_who_left_with_a_match_to_play_stays_empty():
    event = make_event("ABCDE", LEAGUE | {"advance": 2}, KNOCKOUT)
    for winner, loser in ["AB", "AC", "AD", "AE", "BC", "BD", "BE", "CD", "CE"]:
        play(event, **{winner: 1, loser: 0})
    play(event, D=1, E=0)
    write(match_of(event, "A", "C"), "undo", REPLAY)
    leave(event, "C")
    play_by_name(event, 2)
    assert places(event) == {"A": 1, "B": 2, "C": None, "D": 4, "E": 5}


def test_one_who_leaves_a_middle_stage_is_placed_by_their_results_in_it():
    event = make_event("ABCDE", LEAGUE | {"advance": 4}, LEAGUE | {"advance": 2}, KNOCKOUT)
    play_by_name(event)
    play(event, stage=2, C=1, D=0)
    leave(event, "C")
    play_on(event)
    assert places(event) == {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}


@pytest.mark.parametrize(
    ("consolation", "leavers", "expected"),
    [
        (LEAGUE, "CDE", [3, 4, 5, 6]),
        (KNOCKOUT, "CD", [3, 4, 5, 6]),
        (LEAGUE | {"group_count": 2}, "CD", [3, 4, 5, 5]),
    ],
)
def test_staying_for_a_consolation_stage_passes_nobody_without_a_win(consolation, leavers, expected):
    event = make_event("ABCDEF", LEAGUE | {"advance": 2}, KNOCKOUT)
    play_by_name(event)
    add_consolation(event, consolation)
    leave(event, *leavers)
    play_on(event)
    assert [places(event)[name] for name in "CDEF"] == expected


def test_a_consolation_stage_shares_out_the_places_of_those_who_stayed():
    event = make_event("ABCDEF", LEAGUE | {"advance": 2}, KNOCKOUT)
    play_by_name(event)
    add_consolation(event, LEAGUE)
    leave(event, "D")
    for winner, loser in ["FE", "FC", "EC"]:
        play(event, stage=2, **{winner: 1, loser: 0})
    play_on(event)
    assert places(event) == {"A": 1, "B": 2, "F": 3, "D": 4, "E": 5, "C": 6}


def test_one_who_left_before_a_bye_in_the_final_is_second():
    event = make_event("ABCD", KNOCKOUT)
    play(event, A=1, D=0)
    leave(event, "A")
    write(match_of(event, "B", "C"), "forfeit", absent=[0, 1], scores=[0, 0])
    assert (champion(event), places(event)) == ("D", {"D": 1, "A": 2, "B": 3, "C": 3})
