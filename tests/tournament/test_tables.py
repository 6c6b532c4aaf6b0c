from collections import Counter
from itertools import combinations

import pytest

from tournament.formats.tables import seat_rounds, table_sizes


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def every_table(rounds):
    return [table for round_ in rounds for table in round_]


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [(9, 3, [3, 3, 3]), (10, 3, [4, 3, 3]), (4, 3, [4]), (5, 2, [3, 2]), (7, 6, [4, 3]), (2, 6, [2]), (1, 3, [])],
)
def test_tables_are_as_near_the_chosen_size_as_even_tables_allow(players, seats, sizes):
    assert table_sizes(players, seats) == sizes


@pytest.mark.parametrize("seats", range(2, 7))
def test_everyone_sits_once_a_round_at_even_tables_of_two_to_six(seats):
    for players in range(2, 100):
        sizes, positions = table_sizes(players, seats), range(10, 10 + 2 * players, 2)
        assert 2 <= min(sizes) <= max(sizes) <= min(6, min(sizes) + 1)
        [round_] = seat_rounds(positions, seats, 1)
        assert sorted(position for table in round_ for position in table) == list(positions)
        assert sorted(map(len, round_), reverse=True) == sizes


@pytest.mark.parametrize(
    ("players", "seats", "rounds"),
    [(9, 3, 4), (12, 3, 4), (15, 3, 6), (16, 4, 5), (24, 4, 5), (25, 5, 6), (48, 6, 8), (8, 2, 7), (1024, 4, 10)],
)
def test_nobody_meets_twice_where_that_is_possible(players, seats, rounds):
    plan = seat_rounds(range(1, players + 1), seats, rounds)
    assert set(meetings(every_table(plan)).values()) == {1}
    assert [sorted(sum(round_, ())) for round_ in plan] == [list(range(1, players + 1))] * rounds


def test_repeats_that_cannot_be_avoided_are_spread_out_and_the_same_every_time():
    plan = seat_rounds(range(1, 10), 3, 6)
    # 54 meetings among 36 pairs.
    assert Counter(meetings(every_table(plan)).values()) == {1: 18, 2: 18}
    assert seat_rounds(range(1, 10), 3, 6) == plan


def test_later_rounds_avoid_the_tables_that_have_sat():
    met = [(1, 2, 4), (3, 5, 9), (6, 7, 8)]
    assert set(meetings(met + every_table(seat_rounds(range(1, 10), 3, 3, met))).values()) == {1}
