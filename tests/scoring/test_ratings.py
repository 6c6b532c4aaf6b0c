import math
from random import Random

import pytest

from scoring.ratings import AVERAGE, HALF_LIFE, POINTS, SPREAD, rate


def wins(winner, loser, times=1):
    return [((winner, loser), (1, 2))] * times


def test_one_win_moves_both_players_to_where_the_result_and_the_prior_balance():
    winner, loser = rate(wins("A", "B")).values()
    assert (winner, loser) == ((1629.5, 275.9, 1), (1370.5, 275.9, 1))
    lead = (winner.rating - AVERAGE) / POINTS
    assert 1 / (1 + math.exp(2 * lead)) == pytest.approx(lead * (POINTS / SPREAD) ** 2, abs=1e-3)


def test_a_draw_leaves_both_average_and_better_known():
    assert rate([("AB", (1, 1))]) == {"A": (1500, 246.6, 1), "B": (1500, 246.6, 1)}


def test_a_table_is_ranked_by_its_places_and_shared_places_are_level():
    ratings = rate([("DCBA", (4, 2, 2, 1))])
    assert [(player, each.rating > 1500, each.rating < 1500) for player, each in ratings.items()] == [
        ("A", True, False),
        ("C", False, False),
        ("B", False, False),
        ("D", False, True),
    ]


def test_a_bye_and_a_match_that_nobody_came_to_count_for_nothing():
    assert rate([("A", (1,)), ("AB", (2, 2))]) == {}


def test_beating_a_strong_player_is_worth_more_even_if_their_strength_shows_later():
    ratings = rate(wins("A", "Strong") + wins("B", "Weak") + wins("Strong", "Weak", 5))
    assert ratings["A"].rating > ratings["B"].rating + 50


def test_recent_results_weigh_more():
    ratings = rate(wins("A", "B", HALF_LIFE) + wins("B", "A", HALF_LIFE))
    # Twice the weight of wins is odds of two to one.
    assert ratings["B"].rating - ratings["A"].rating == pytest.approx(POINTS * math.log(2), abs=2)


@pytest.mark.parametrize("seats", [2, 4])
def test_true_strengths_are_found_within_their_uncertainty(seats):
    random = Random(seats)
    strengths = {player: 1200 + 30 * player for player in range(21)}
    matches = []
    for _ in range(3000 // seats):
        table = random.sample(range(21), seats)
        # With Gumbel noise, each pair's odds are those of their ratings.
        form = {each: strengths[each] - POINTS * math.log(random.expovariate(1)) for each in table}
        matches.append((sorted(table, key=form.get, reverse=True), range(1, seats + 1)))
    assert all(abs(found.rating - strengths[each]) < 3 * found.uncertainty for each, found in rate(matches).items())


def test_a_long_chain_of_one_sided_results_keeps_its_order():
    ratings = rate([match for player in range(12) for match in wins(player, player + 1, 200)])
    assert list(ratings) == list(range(13))
