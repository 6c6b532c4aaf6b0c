from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from tournament.formats import FORMATS, apart, double_elimination, knockout, league, seeding
from tournament.formats.fixtures import Loser, Options, Part, Position
from tournament.formats.seats import seat_late_pairs


def seated(plan):
    return [tuple(source.number for source in fixture.sources) for fixture in plan]


def first_seats(tables, size):
    firsts = Counter(table[0] for table in tables)
    return [firsts[position] for position in range(1, size + 1)]


@pytest.mark.parametrize("size", range(2, 25))
def test_everyone_in_a_league_has_the_first_seat_in_half_their_matches(size):
    assert set(first_seats(seated(league.fixtures(size, Options())), size)) == {(size - 1) // 2, size // 2}
    assert set(first_seats(seated(league.fixtures(size, Options(legs=2))), size)) == {size - 1}


@pytest.mark.parametrize(("size", "legs"), [*product(range(2, 9), (1, 2))])
def test_late_entrants_keep_the_first_seats_even(size, legs):
    tables = seated(league.fixtures(size, Options(legs=legs)))
    for new in range(size + 1, size + 4):
        tables += seat_late_pairs([(old, new) for old in range(1, new) for _leg in range(legs)], tables)
        assert max(counts := first_seats(tables, new)) - min(counts) <= 2 - legs


def test_the_first_seat_at_a_table_goes_round():
    assert set(first_seats(seated(FORMATS["tables"].fixtures(9, Options(seats=3, rounds=3))), 9)) == {1}


def test_the_first_version_keeps_its_seats():
    assert first_seats(seated(league.fixtures(6, Options(version=1))), 6) == [5, 4, 3, 2, 1, 0]


def drops(plan, number):
    """Which of their round's matches the losers come from, down this round of the losers' bracket."""
    sources = [each.sources[0].fixture for each in plan if (each.part, each.round) == (Part.LOSERS, number)]
    return [index - min(sources) + 1 for index in sources]


def test_losers_drop_into_round_five_of_thirty_two_in_the_order_2_1_4_3():
    assert drops(double_elimination.fixtures(32, Options()), 5) == [2, 1, 4, 3]
    assert drops(double_elimination.fixtures(32, Options(version=1)), 5) == [1, 2, 3, 4]


def first_possible_rematch(plan):
    """The earliest losers' round in which the two seats could hold players who have met in the winners' bracket."""
    main = [index for index, each in enumerate(plan) if each.part == Part.MAIN]
    below = {}
    for index in main:
        below[index] = {index}.union(*(below[each.fixture] for each in plan[index].sources if hasattr(each, "fixture")))
    # For each losers' match, the winners' matches whose losers could be in it.
    dropped = {}
    for index, fixture in enumerate(plan):
        if fixture.part == Part.LOSERS:
            a, b = ({each.fixture} if isinstance(each, Loser) else dropped[each.fixture] for each in fixture.sources)
            if any(one in below[other] or other in below[one] for one in a for other in b):
                return fixture.round
            dropped[index] = a | b
    return None


@pytest.mark.parametrize(("size", "number"), [(8, 4), (16, 5), (32, 6), (64, 8), (128, 9), (256, 10)])
def test_a_rematch_in_double_elimination_comes_as_late_as_it_can(size, number):
    assert first_possible_rematch(double_elimination.fixtures(size, Options())) == number
    # Any later, and some part of the winners' bracket would have sent down more losers than there are matches.
    sent_down, matches = (number + 3) // 2, size >> (number // 2 + 1)
    assert sent_down > matches


def meetings(order, origins):
    """For each round, how many pairs of one origin could meet in it."""
    lines = {seed: line for line, seed in enumerate(knockout.seed_order(len(order)))}
    mates = [(a, b) for a, b in combinations(range(len(order)), 2) if origins[order[a]] == origins[order[b]]]
    rounds = Counter((lines[a + 1] ^ lines[b + 1]).bit_length() for a, b in mates)
    return [rounds[number] for number in range(1, 8)]


@pytest.mark.parametrize(("groups", "advance"), [(2, 1), (3, 1), (4, 1), (5, 1), (2, 2), (3, 2), (2, 3), (3, 3)])
def test_group_mates_meet_as_late_as_in_the_best_of_all_draws_whichever_groups_the_wildcards_come_from(groups, advance):
    for count in range(1, min(groups, 3)):
        for wildcards in combinations(range(groups), count):
            origins = dict(enumerate([*range(groups)] * advance + [*wildcards]))
            bands = {index: index // groups for index in origins}
            tiers = [[index for index in origins if bands[index] == band] for band in range(advance + 1)]
            draws = (sum(each, ()) for each in product(*map(permutations, tiers)))
            drawn = apart.in_bracket(list(origins), origins, bands)
            assert [bands[index] for index in drawn] == list(bands.values())
            assert meetings(drawn, origins) == min(meetings(draw, origins) for draw in draws)


@pytest.mark.parametrize("seed", range(60))
def test_every_club_is_spread_evenly_over_the_groups_and_the_seeding_holds(seed):
    random = Random(seed)
    size, count = random.randint(4, 48), random.randint(2, 8)
    clubs = {each: club for each in range(size) if (club := random.randrange(6))}
    dealt, pots = seeding.snake(range(size), count), {each: each // count for each in range(size)}
    parted = apart.in_groups(dealt, clubs, pots)
    assert sorted(each for group in parted for each in group) == list(range(size))
    assert [[pots[each] for each in group] for group in parted] == [[pots[each] for each in group] for group in dealt]
    for club in set(clubs.values()):
        members = [sum(clubs.get(each) == club for each in group) for group in parted]
        assert max(members) - min(members) <= 1


@pytest.mark.parametrize("size", [4, 8, 16, 32, 128])
def test_every_club_is_spread_evenly_over_a_full_bracket_and_the_seeding_holds(size):
    random, bands = Random(size), dict(enumerate(apart.seeding_bands(size)))
    clubs = {each: random.randrange(size // 2) for each in range(size)}
    drawn = apart.in_bracket(range(size), clubs, bands)
    assert [bands[each] for each in drawn] == list(bands.values())
    first_round = [clubs[drawn[seed - 1]] for seed in knockout.seed_order(size)]
    assert all(a != b for a, b in zip(first_round[::2], first_round[1::2], strict=True))


def test_a_draw_with_nothing_to_part_is_left_alone():
    assert apart.in_bracket(range(8), {0: "X", 1: "X"}, dict.fromkeys(range(8))) == list(range(8))
    assert apart.in_groups([[0, 3], [1, 2]], {0: "X", 1: "X"}, dict.fromkeys(range(4))) == [[0, 3], [1, 2]]


def places_decided(plan, random):
    """Play it out, and give the places that its last matches for places are named for."""
    outcomes, places, busy = [], {}, Counter()
    for fixture in plan:
        pair = [
            each and (each.number if isinstance(each, Position) else outcomes[each.fixture][isinstance(each, Loser)])
            for each in fixture.sources
        ]
        busy.update((fixture.round, player) for player in pair if player)
        outcomes.append(random.sample(pair, 2) if all(pair) else (pair[0] or pair[1], None))
        if fixture.places and len(fixture.places) == 2:
            places |= {place: player for place, player in zip(fixture.places, outcomes[-1], strict=True) if player}
    assert set(busy.values()) == {1}
    return places


@pytest.mark.parametrize("size", range(5, 34))
@pytest.mark.parametrize("kind", ["knockout", "double_elimination"])
def test_matches_for_every_place_give_each_from_fifth_to_last_to_one_player(kind, size):
    places = places_decided(FORMATS[kind].fixtures(size, Options(places=2048)), Random(size))
    assert (sorted(places), len(set(places.values()))) == (list(range(5, size + 1)), size - 4)


@pytest.mark.parametrize(("places", "matches"), [(0, 15), (4, 16), (6, 19), (8, 20), (16, 32)])
def test_matches_for_places_stop_at_the_place_that_was_asked_for(places, matches):
    assert len(knockout.fixtures(16, Options(places=places))) == matches
