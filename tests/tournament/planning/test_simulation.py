from random import Random

import pytest

from games.moemoe.pace import hands_for
from tests.tournament.planning.programmes import like_2002, programme, stage
from tournament.planning.lengths import length_of
from tournament.planning.simulation import estimate

LEAGUE, FINALS = stage(1, "league"), stage(2, "knockout")


def finish(plan):
    [minutes] = set(estimate(plan).finishes)
    return minutes


def test_the_briefing_changeovers_and_breaks_add_up():
    assert finish(programme(4, LEAGUE)) == 30
    assert finish(programme(4, LEAGUE, wait=10, changeover=2, breaks={(1, 2): 45})) == 10 + 30 + 2 * 2 + 45


def test_a_break_after_the_last_round_costs_nothing():
    assert finish(programme(4, LEAGUE, breaks={(1, 3): 45})) == 30


def test_a_round_with_too_few_tables_takes_two_sittings():
    assert finish(programme(8, stage(1, "league", groups=2), FINALS, tables=3)) == 3 * 20 + 10


def test_a_rolling_event_keeps_its_tables_full():
    assert finish(programme(8, stage(1, "league", groups=2), FINALS, tables=3, is_rolling=True)) == 40 + 10


def test_spare_tables_cannot_put_a_player_in_two_places():
    assert finish(programme(4, LEAGUE, tables=50, is_rolling=True)) == 30


def test_nobody_plays_on_past_a_break():
    plan = programme(8, stage(1, "league", groups=2), tables=3, is_rolling=True, breaks={(1, 1): 5})
    assert finish(plan) == 20 + 5 + 30


def test_a_bye_takes_no_time_or_table():
    assert finish(programme(5, stage(1, "knockout"), tables=1, is_rolling=True)) == 40


@pytest.mark.parametrize("is_rolling", [False, True])
def test_each_swiss_round_waits_for_the_one_before(is_rolling):
    assert finish(programme(7, stage(1, "swiss", rounds=4), tables=2, is_rolling=is_rolling)) == 4 * 20


def test_double_elimination_plays_every_match_once():
    assert finish(programme(6, stage(1, "double_elimination"), tables=1, is_rolling=True)) == 10 * 10


def test_a_match_waits_for_a_player_who_is_away():
    assert finish(programme(2, LEAGUE, away={((1, 0), 1): 25})) == 35


def test_the_hand_in_play_at_the_time_limit_is_finished():
    assert finish(programme(2, stage(1, "league", turns=6, limit=12))) == 15


def test_a_match_that_has_outlasted_the_short_lengths_has_time_to_come():
    length = length_of(((4, 0.5), (10, 0.5)), 3, spent=20)
    assert (length.at(0), length.at(1)) == (10, 10)


def test_a_round_waits_for_its_slowest_match():
    random, (hands, chances) = Random(1), zip(*hands_for(4), strict=True)
    slowest = sorted(3 * max(random.choices(hands, chances, k=8)) for _ in range(4000))
    result = estimate(programme(16, stage(1, "league", 2, "run", groups=8), minutes_per_hand=3))
    assert result.median == slowest[2000]
    assert result.p90 == pytest.approx(slowest[3600], abs=3)


def test_the_chance_at_the_90th_percentile_is_nine_in_ten():
    result = estimate(like_2002(64, 16, tables=20, is_rolling=True))
    assert result.chance(result.p90) == pytest.approx(0.9, abs=0.03)
    assert (result.chance(0), result.chance(10_000)) == (0, 1)
