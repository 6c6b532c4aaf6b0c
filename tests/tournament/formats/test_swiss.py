from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tournament.formats import swiss


def ranked(points):
    return [swiss.Ranked(position, Fraction(points[position])) for position in sorted(points, key=points.get)[::-1]]


def can_pair(players, met):
    if not players:
        return True
    first, *rest = players
    return any(can_pair([each for each in rest if each != other], met) for other in rest if {first, other} not in met)


def test_the_top_half_meets_the_bottom_half_first_and_the_last_seed_rests():
    assert swiss.first_round(range(1, 6)) == [(1, 3), (2, 4), (5,)]


def test_equal_points_meet():
    tables = swiss.next_round(ranked({1: 3, 2: 0, 3: 0, 4: 3}), [(1, 3), (2, 4)])
    assert [set(table) for table in tables] == [{1, 4}, {2, 3}]


@pytest.mark.parametrize("size", range(2, 12))
def test_there_is_no_avoidable_rematch_and_the_bye_goes_to_the_lowest_who_can_take_it(size):
    random, points, earlier = Random(size), dict.fromkeys(range(1, size + 1), 0), []
    for _ in range(size):
        order = ranked(points)
        positions, met = [player.position for player in order], [set(table) for table in earlier]
        tables = swiss.next_round(order, earlier)
        assert sorted(position for table in tables for position in table) == sorted(points)
        resting = [each for each in reversed(positions) if {each} not in met] if size % 2 else [None]
        workable = [bye for bye in resting if can_pair([each for each in positions if each != bye], met)]
        if workable:
            assert not any(set(table) in met for table in tables)
            assert [table for table in tables if len(table) == 1] == [(bye,) for bye in workable[:1] if bye]
        for table in tables:
            points[random.choice(table)] += 3
        earlier += tables


def test_the_search_widens_when_a_player_has_met_everyone_nearby():
    earlier = [(1, other) for other in range(2, 60)]
    tables = swiss.next_round([swiss.Ranked(position, Fraction(0)) for position in range(1, 61)], earlier)
    assert (1, 60) in tables


def test_when_everyone_has_met_the_rematches_are_shared_out():
    earlier = [*combinations(range(1, 5), 2), (1, 2), (3, 4)]
    tables = swiss.next_round(ranked({1: 9, 2: 9, 3: 0, 4: 0}), earlier)
    assert max(Counter(map(frozenset, earlier + tables)).values()) == 2
