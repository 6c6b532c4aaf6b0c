from random import Random

import pytest

from scoring.league.outlook import Verdict
from tests.events import KNOCKOUT, ORGANISER, champion, make_event, play, standing
from tournament.display.prospects import Prospects
from tournament.models import Match
from tournament.services import rulings, stages, swiss
from tournament.services.writing import Refused


@pytest.fixture
def event(db):
    """After one round, in which E had the bye."""
    event = make_event("ABCDE", {"format": "swiss", "rounds": 3})
    play(event, A=2, C=0)
    play(event, B=1, D=0)
    return event


def pairs(event, number):
    return [sorted(match.names) for match in Match.objects.of(event).filter(round=number)]


def test_a_bye_is_a_win_by_nothing(event):
    assert [(row.points, row.difference) for row in standing(event).table.rows[:3]] == [(3, 2), (3, 1), (3, 0)]


def test_a_previewed_round_is_hidden_until_it_is_published(client, event):
    swiss.pair_round(event.stages.get(), ORGANISER, publish=False)
    assert "Round 2" not in client.get(f"/t/{event.slug}/matches/").text
    assert sum(row.played for row in standing(event).table.rows) == 5
    swiss.publish_round(event.stages.get(), ORGANISER)
    assert pairs(event, 2) == [["A", "B"], ["D", "E"], ["C"]]


def test_players_can_be_swapped_and_the_round_taken_back_until_a_result_is_in(event):
    stage = event.stages.get()
    swiss.pair_round(stage, ORGANISER)
    swiss.swap_players(stage, ORGANISER, event.players.filter(name__in="BC"))
    assert pairs(event, 2) == [["A", "C"], ["D", "E"], ["B"]]
    swiss.take_back_round(stage, ORGANISER)
    assert pairs(event, 2) == []
    swiss.pair_round(stage, ORGANISER)
    play(event, A=1, B=0)
    with pytest.raises(Refused, match="Round 2 has begun"):
        swiss.take_back_round(stage, ORGANISER)
    with pytest.raises(Refused, match="1 to go"):
        swiss.pair_round(stage, ORGANISER)
    with pytest.raises(Refused, match="More rounds than that"):
        stages.update_stage(stage, ORGANISER, rounds=1)


def test_dropping_the_remaining_rounds_ends_the_stage(event):
    assert champion(event) is None
    rulings.cancel_rounds(event.stages.get(), ORGANISER, first_round=2)
    assert champion(event) == "A"


def claims(event):
    found = standing(event)
    prospects = Prospects(found)
    return {(player, verdict) for player in found.players if (verdict := prospects.verdict(player)) != Verdict.OPEN}


@pytest.mark.parametrize("size", range(5, 11))
def test_who_is_through_or_out_is_said_only_in_the_last_round_and_comes_true(db, size):
    first = {"format": "swiss", "rounds": 3, "advance": 2, "tiebreaks": ["head_to_head", "buchholz", "difference"]}
    event, random, said = make_event(size, first, KNOCKOUT), Random(size), set()
    for number in (1, 2, 3):
        assert not said
        if number > 1:
            swiss.pair_round(event.stages.first(), ORGANISER)
        for match in Match.objects.of(event).to_play():
            said |= claims(event)
            play(event, **{name: random.randrange(5) for name in sorted(match.names)})
    rank = {row.player: row.rank for row in standing(event).table.rows}
    assert said
    for player, verdict in said:
        level_or_ahead = sum(other <= rank[player] for other in rank.values())
        assert level_or_ahead <= 2 if verdict is Verdict.THROUGH else rank[player] > 2
