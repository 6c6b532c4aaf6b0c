from collections import Counter
from random import Random

import pytest

from tournament.formats import double_elimination, knockout, seeding
from tournament.formats.fixtures import Loser, Options, Part, Position, Winner


def losses_when_played(plan, random):
    outcomes, losses, in_round = [], Counter(), Counter()
    for fixture in plan:
        seated = [occupant(source, outcomes) for source in fixture.sources]
        in_round.update((fixture.round, player) for player in seated if player)
        winner, loser = random.sample(seated, 2) if all(seated) else (seated[0] or seated[1], None)
        losses[loser] += 1
        outcomes.append((winner, None if fixture.part == Part.GRAND_FINAL and winner == seated[0] else loser))
    assert set(in_round.values()) == {1}
    return outcomes[-1][0], losses


def occupant(source, outcomes):
    if isinstance(source, Winner | Loser):
        return outcomes[source.fixture][isinstance(source, Loser)]
    return source and source.number


@pytest.mark.parametrize("size", range(2, 34))
def test_everyone_but_the_champion_loses_once_in_a_knockout_and_twice_in_double_elimination(size):
    for plan, lives in (
        (knockout.fixtures(size, Options()), 1),
        (
            double_elimination.fixtures(size, Options(final_reset=True)),
            2,
        ),
    ):
        champion, losses = losses_when_played(plan, Random(size))
        assert losses[champion] < lives
        assert [losses[player] for player in range(1, size + 1) if player != champion] == [lives] * (size - 1)


def test_the_best_seeds_get_the_byes():
    first_round = [each.sources for each in knockout.fixtures(6, Options()) if each.round == 1]
    assert first_round == [
        (Position(1), None),
        (Position(4), Position(5)),
        (Position(2), None),
        (Position(3), Position(6)),
    ]


@pytest.mark.parametrize("groups", [2, 3, 4, 5, 6, 7, 8, 16])
def test_two_from_each_group_can_meet_only_in_the_final(groups):
    seeds = seeding.spread_over_bracket([range(groups), range(groups)])
    order = knockout.seed_order(2 * groups)
    in_top_half = [order.index(seed) < len(order) // 2 for seed in seeds]
    assert seeds[:groups] == list(range(1, groups + 1))
    assert all(in_top_half[group] != in_top_half[groups + group] for group in range(groups))


def test_group_mates_are_parted_in_a_second_group_stage():
    origins = list("ABCD") * 2
    assert [sorted(origins[index] for index in group) for group in seeding.spread_over_groups(origins, 2)] == [
        list("ABCD")
    ] * 2


def test_a_random_draw_can_be_repeated_from_its_seed():
    players = list("ABCDEFGH")
    assert seeding.shuffled(players, 1) == seeding.shuffled(players, 1) != seeding.shuffled(players, 2)
    assert sorted(seeding.shuffled(players, 1)) == players
