from random import Random

import pytest
from django.urls import reverse

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, champion, make_event, match_of, play, standing, write
from tests.tournament.test_leaving_late import leave, places, play_by_name
from tournament.models import Match, Slot
from tournament.services import departures, players, stages, swiss
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db


def fixtures(event, stage=1):
    return [match.names for match in Match.objects.of(event).current().filter(group__stage__number=stage).for_display()]


@pytest.mark.slow
def test_a_swiss_stage_looks_ahead_to_its_last_round():
    event, random = make_event(6, {"format": "swiss", "rounds": 5}), Random(3)
    for number in range(5):
        if number:
            swiss.pair_round(event.stages.get(), ORGANISER)
        for match in Match.objects.of(event).to_play():
            write(match, "totals", scores=random.sample(range(9), 2))
    assert len(set(map(frozenset, fixtures(event)))) == 15


def three_groups(best, after=KNOCKOUT):
    """A, B and C win AFG, BEH and CDI. The runner-up named `best` has the widest win."""
    event = make_event("ABCDEFGHI", LEAGUE | {"group_count": 3, "wildcards": 1}, after)
    for first, second, third in ("CDI", "BEH", "AFG"):
        play(event, **{first: 9, second: 0})
        play(event, **{first: 9, third: 0})
        play(event, **{second: 5 if second == best else 1, third: 0})
    return event


@pytest.mark.parametrize(("best", "winner"), ["FA", "EB", "DC"])
@pytest.mark.slow
def test_the_best_runner_up_does_not_meet_their_own_groups_winner_at_once(best, winner):
    event = three_groups(best)
    semi_finals = fixtures(event, 2)[:2]
    assert sorted(name for pair in semi_finals for name in pair) == sorted(f"ABC{best}")
    assert [winner, best] not in semi_finals
    direct = Slot.objects.filter(group__stage__number=2).exclude(source_group=None)
    assert all(slot.source_group.slots.filter(player=slot.player).exists() for slot in direct)


def test_a_correction_that_changes_the_best_runner_up_parts_them_too():
    event = three_groups("E")
    play(event, F=8, G=0)
    assert fixtures(event, 2)[:2] == [["B", "F"], ["A", "C"]]


@pytest.mark.slow
def test_a_correction_leaves_the_semi_final_that_is_being_played_alone():
    event = three_groups("E")
    write(match_of(event, "B", "C"), "dealer", seat=0)
    play(event, F=8, G=0)
    assert fixtures(event, 2)[:2] == [["A", "F"], ["B", "C"]]


@pytest.mark.parametrize(("best", "winner"), ["FA", "EB", "DC"])
@pytest.mark.slow
def test_the_best_runner_up_joins_another_group_than_their_winner(best, winner):
    event = three_groups(best, LEAGUE | {"group_count": 2})
    assert len(fixtures(event, 2)) == 2
    assert {winner, best} not in map(set, fixtures(event, 2))


@pytest.mark.parametrize(
    ("settings", "differences"),
    [({}, (30, 20)), ({"bye_score": "average"}, (60, 40)), ({"bye_margin": 5}, (35, 25))],
)
@pytest.mark.slow
def test_the_organiser_chooses_what_a_bye_is_worth(settings, differences):
    event = make_event("ABC", {"format": "swiss", "rounds": 2})
    play(event, A=30, B=0)
    swiss.pair_round(event.stages.get(), ORGANISER)
    swiss.swap_players(event.stages.get(), ORGANISER, event.players.filter(name__in="AB"))
    play(event, C=20, B=0)
    stages.update_stage(event.stages.get(), ORGANISER, **settings)
    assert tuple(row.difference for row in standing(event).table.rows[:2]) == differences


def test_a_drawn_league_of_the_first_version_keeps_its_seats_when_it_is_laid_out_again():
    event = make_event("ABCD")
    assert fixtures(event)[2:4] == [["C", "A"], ["D", "B"]]
    event.stages.update(fixture_version=1)
    stages.update_stage(event.stages.get(), ORGANISER, group_count=2)
    stages.update_stage(event.stages.get(), ORGANISER, group_count=1)
    players.edit_player(event.players.get(name="D"), ORGANISER, Entrant("D"), seed=9)
    assert fixtures(event) == [list(pair) for pair in ("AB", "CD", "AC", "BD", "AD", "BC")]


@pytest.mark.parametrize("has_played", [True, False])
@pytest.mark.slow
def test_nobodys_placing_improves_on_another_groups_because_those_above_them_went_home(has_played):
    event = make_event("ABCDEFGH", LEAGUE | {"group_count": 2}, KNOCKOUT)
    for winner, loser in ["AD", "AE", "AH", "DH", "EH", "BC", "BF", "BG", "CF", "CG", "FG", "DE"][: 11 + has_played]:
        play(event, **{winner: 1, loser: 0})
    leave(event, "E")
    leave(event, "D")
    play(event, A=1, B=0)
    found = places(event)
    assert [found[name] for name in "CFGH"] == [3, 5, 7, 7]


def final_with_a_bye(leaver=None):
    event = make_event("ABCD", KNOCKOUT)
    play(event, A=1, D=0)
    if leaver:
        leave(event, leaver)
    write(match_of(event, "B", "C"), "forfeit", absent=[0, 1], scores=[0, 0])
    return event


def test_a_champion_whose_final_was_a_bye_keeps_the_title_on_leaving():
    event = final_with_a_bye()
    leave(event, "A")
    assert (champion(event), places(event)["A"]) == ("A", 1)
    departures.reinstate(event.players.get(name="A"), ORGANISER)
    leave(event, "A", disqualify=True)
    assert places(event)["A"] is None


def test_a_bye_is_no_way_to_the_title_for_one_who_left_before_it():
    assert champion(final_with_a_bye(leaver="A")) != "A"


@pytest.mark.parametrize(
    ("kind", "names"), [("knockout", "ABCDEFGH"), ("knockout", "ABCDEF"), ("double_elimination", "ABCDEFG")]
)
@pytest.mark.slow
def test_matches_for_the_lower_places_decide_the_placings(client, kind, names):
    event = make_event(names, {"format": kind, "places": 8})
    play_by_name(event)
    assert places(event) == {name: place for place, name in enumerate(names, 1)}
    assert "Match for place 5" in client.get(reverse("public:standings", args=[event.slug])).text


@pytest.mark.slow
def test_losing_the_match_for_fifth_is_better_than_winning_the_one_for_seventh():
    event = make_event("ABCDEFGH", KNOCKOUT | {"places": 8})
    for winner, loser in ["AH", "DE", "BG", "CF", "HE", "GF", "HG", "FE"]:
        assert play(event, **{winner: 1, loser: 0}).round_name in {
            *("Quarter-final", "Places 5 to 8", "Match for place 5", "Match for place 7")
        }
    assert [places(event)[name] for name in "HGFE"] == [5, 6, 7, 8]


@pytest.mark.slow
def test_a_late_entrant_who_takes_a_bye_plays_for_the_lower_places_too():
    event = make_event("ABCDE", KNOCKOUT | {"places": 8})
    play(event, D=1, E=0)
    players.add_players(event, ORGANISER, [Entrant("F")])
    play_by_name(event)
    assert [places(event)[name] for name in "EF"] == [5, 6]
