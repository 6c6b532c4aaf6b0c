from collections import Counter
from random import Random

import pytest

from tournament.formats import swiss
from tournament.formats.matching import cheapest_first
from tournament.formats.seats import share_first_seats


def played(size, rounds, seed, away=lambda number: set(), clubs={}):  # noqa: B006
    """The tables of each round of a Swiss with random results. `away` is who misses a round."""
    random, points, plan = Random(seed), dict.fromkeys(range(1, size + 1), 0), []
    for number in range(1, rounds + 1):
        order = sorted(points.keys() - away(number), key=lambda each: (-points[each], each))
        later = [points.keys() - away(each) for each in range(number + 1, rounds + 1)]
        earlier = [table for tables in plan for table in tables]
        plan.append(swiss.next_round([swiss.Ranked(each, points[each]) for each in order], earlier, later, clubs))
        assert sorted(each for table in plan[-1] for each in table) == sorted(order)
        for table in plan[-1]:
            points[random.choice(table)] += 3
    return plan


def repeats(plan):
    """Rematches and second byes."""
    return sum(count - 1 for count in Counter(frozenset(table) for tables in plan for table in tables).values())


@pytest.mark.parametrize(("size", "rounds"), [(5, 4), (6, 4), (7, 6), (8, 6), (10, 8)])
def test_a_small_swiss_never_walks_into_a_rematch(size, rounds):
    assert [repeats(played(size, rounds, seed)) for seed in range(20)] == [0] * 20


@pytest.mark.parametrize("size", [*range(2, 17), 21, 26])
def test_a_swiss_can_go_on_until_everyone_has_met(size):
    assert repeats(played(size, size - 1 + size % 2, seed=size)) == 0


@pytest.mark.parametrize("size", [4, 6, 8])
def test_with_too_many_rounds_the_rematches_wait_until_everyone_has_met(size):
    plan = played(size, size + 1, seed=size)
    assert (repeats(plan[: size - 1]), repeats(plan)) == (0, size)


def test_it_looks_ahead_around_those_who_will_sit_out():
    away = {2: {1, 2}, 4: {3}, 5: {4, 5}}
    assert [repeats(played(8, 6, seed, lambda number: away.get(number, set()))) for seed in range(15)] == [0] * 15


def test_looking_ahead_changes_nothing_where_the_best_pairing_leaves_a_way_through():
    order = [swiss.Ranked(position, 3 * (position <= 4)) for position in range(1, 9)]
    earlier = swiss.first_round(range(1, 9))
    assert swiss.next_round(order, earlier, [range(1, 9)] * 5) == [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_the_first_seat_goes_to_whoever_has_had_it_less():
    assert share_first_seats([(1, 4), (2, 3)], [(1, 3), (2, 4)]) == [(4, 1), (3, 2)]


def test_pairings_are_offered_by_rising_cost_and_each_once():
    costs = {(a, b): (a * 7 + b * b) % 11 for a in range(6) for b in range(a + 1, 6)}
    offered = list(cheapest_first(costs, 3))
    totals = [sum(map(costs.get, pairs)) for pairs in offered]
    assert (len({tuple(pairs) for pairs in offered}), len(offered), totals) == (15, 15, sorted(totals))


@pytest.mark.parametrize(("size", "club_count"), [(8, 2), (9, 3), (12, 3), (20, 4), (160, 2)])
def test_clubmates_do_not_meet_while_there_are_others_to_meet(size, club_count):
    clubs = {position: (position - 1) * club_count // size for position in range(1, size + 1)}
    plan = played(size, 2, seed=size, clubs=clubs)
    assert [table for tables in plan for table in tables if len({clubs[each] for each in table}) < len(table)] == []
    assert repeats(plan) == 0


def test_clubmates_meet_sooner_than_anybody_meets_twice():
    assert repeats(played(4, 3, seed=0, clubs={1: "X", 2: "X"})) == 0
