from collections import Counter
from itertools import combinations

import pytest

from tournament.formats import league
from tournament.formats.fixtures import Options


@pytest.mark.parametrize("size", range(2, 20))
def test_everyone_meets_everyone_once_and_nobody_plays_twice_in_a_round(size):
    rounds = league.round_robin(size)
    assert sorted(pair for pairs in rounds for pair in pairs) == list(combinations(range(1, size + 1), 2))
    assert len(rounds) == size - 1 + size % 2
    assert all(len({position for pair in pairs for position in pair}) == size - size % 2 for pairs in rounds)


def test_a_second_leg_follows_the_first_with_the_seats_exchanged():
    plan = league.fixtures(2, Options(legs=2))
    assert [(each.round, [source.number for source in each.sources]) for each in plan] == [(1, [1, 2]), (2, [2, 1])]


def test_late_matches_are_fitted_around_those_already_played():
    pairs = [pair for pair in combinations(range(1, 6), 2) if pair not in [(1, 2), (3, 4)]]
    rounds = league.fit_into_rounds(pairs, {1: {1, 2, 3, 4}})
    seated = Counter((number, position) for number, pair in zip(rounds, pairs, strict=True) for position in pair)
    assert set(seated.values()) == {1}
    assert set(rounds) == {2, 3, 4, 5}
