"""Leaving after one's last match."""

from itertools import combinations

import pytest

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, write
from tournament.models import Match, Slot
from tournament.placings import placings
from tournament.runners_up import RunnersUp
from tournament.services import departures, swiss

pytestmark = pytest.mark.django_db


def leave(event, name, **how):
    departures.withdraw(event.players.get(name=name), ORGANISER, **how)


def places(event):
    return {each.player.name: each.place for each in placings(event)}


def gone_on(event):
    slots = Slot.objects.filter(group__stage__tournament=event, group__stage__number=2)
    return sorted(slot.player.name for slot in slots if slot.player)


def play_by_name(event, stage=1):
    """Whoever comes first in the alphabet wins."""
    while match := Match.objects.of(event).to_play().filter(group__stage__number=stage).first():
        write(match, "totals", scores=[9 - sorted(match.names).index(name) for name in match.names])


@pytest.fixture
def league():
    event = make_event("ABCDEF", LEAGUE | {"advance": 4}, KNOCKOUT)
    play_by_name(event)
    return event


@pytest.mark.parametrize("knockout_matches", [0, 2])
def test_the_fifth_of_six_stays_fifth(league, knockout_matches):
    for winner, loser in ["AD", "BC"][:knockout_matches]:
        play(league, stage=2, **{winner: 1, loser: 0})
    leave(league, "E")
    play_by_name(league, 2)
    assert places(league) == {"A": 1, "B": 2, "C": 3, "D": 3, "E": 5, "F": 6}


def test_a_qualifiers_place_goes_past_one_who_has_left_and_who_keeps_a_placing(league):
    leave(league, "E")
    leave(league, "B")
    assert gone_on(league) == ["A", "C", "D", "F"]
    play_by_name(league, 2)
    assert places(league) == {"A": 1, "C": 2, "D": 3, "F": 3, "B": 5, "E": 6}


def test_disqualification_after_the_last_match_still_costs_the_place(league):
    leave(league, "E", disqualify=True)
    assert (places(league)["E"], places(league)["F"]) == (None, 5)


def test_one_who_leaves_with_a_match_to_play_has_no_place_until_they_come_back_and_play_it():
    event = make_event("ABCD", LEAGUE | {"advance": 2}, KNOCKOUT)
    for winner, loser in list(combinations("ABCD", 2))[:-1]:
        play(event, **{winner: 1, loser: 0})
    leave(event, "D")
    assert places(event)["D"] is None
    departures.reinstate(event.players.get(name="D"), ORGANISER)
    play(event, C=1, D=0)
    leave(event, "D")
    assert places(event)["D"] == 4


@pytest.mark.parametrize(("rounds_played", "place"), [(1, None), (2, 4)])
def test_a_swiss_player_keeps_a_place_only_by_staying_for_the_last_round(rounds_played, place):
    event = make_event("ABCD", {"format": "swiss", "rounds": 2, "advance": 2}, KNOCKOUT)
    play_by_name(event)
    if rounds_played == 2:
        swiss.pair_round(event.stages.first(), ORGANISER)
        play_by_name(event)
    leave(event, "D")
    assert places(event)["D"] == place


def test_one_who_was_knocked_out_of_a_qualifying_bracket_keeps_a_place():
    event = make_event("ABCD", KNOCKOUT | {"advance": 2}, LEAGUE)
    play_by_name(event)
    leave(event, "D")
    assert places(event)["D"] == 3


def with_a_best_runner_up(margin_of_d):
    """A and B win their groups. D, or else C, is the best runner-up, and behind D are E and H in a dead tie."""
    event = make_event("ABCDEFGH", LEAGUE | {"group_count": 2, "advance": 1, "wildcards": 1}, KNOCKOUT)
    for winner, loser in ["AD", "AE", "AH", "BC", "BF", "BG", "FG"]:
        play(event, **{winner: 9, loser: 0})
    for winner, loser, margin in [("C", "F", 5), ("C", "G", 5), ("D", "E", margin_of_d), ("D", "H", margin_of_d)]:
        play(event, **{winner: margin, loser: 0})
    play(event, E=1, H=1)
    return event


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_runner_up_who_was_not_chosen_unseats_nobody_by_leaving(has_begun):
    event = with_a_best_runner_up(margin_of_d=1)
    if has_begun:
        write(Match.objects.of(event).to_play().first(), "dealer", seat=0)
    before = places(event)
    leave(event, "D")
    assert (gone_on(event), places(event)) == (["A", "B", "C"], before)


def test_a_chosen_runner_up_who_leaves_hands_the_place_to_the_next_best():
    event = with_a_best_runner_up(margin_of_d=8)
    assert gone_on(event) == ["A", "B", "D"]
    leave(event, "D")
    assert gone_on(event) == ["A", "B", "C"]
    assert match_of(event, "C", stage=2).status == "ready"


def test_a_dead_tie_for_a_place_that_was_handed_on_waits_for_a_lot():
    event = with_a_best_runner_up(margin_of_d=8)
    for name in "DCF":
        leave(event, name)
    runners_up = RunnersUp(event.stages.first())
    assert [sorted(runners_up.players[pk].name for pk in tie) for tie in runners_up.blocking_ties] == [["E", "H"]]
    assert gone_on(event) == ["A", "B"]
