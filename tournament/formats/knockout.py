"""Single elimination with standard seeding: the best seeds get the byes, and meet last."""

from collections.abc import Sequence

from tournament.formats.fixtures import Fixture, Loser, Options, Part, Position, Source, Winner


def fixtures(size: int, options: Options) -> list[Fixture]:
    plan: list[Fixture] = []
    rounds = add_bracket(plan, size)
    if options.has_third_place and size >= 4:
        plan.append(Fixture(len(rounds), tuple(map(Loser, rounds[-2])), Part.THIRD_PLACE))
    for matches in reversed(rounds[:-2]):
        add_placing_matches(plan, matches, len(matches) + 1, options.places)
    return plan


def seed_order(size: int) -> list[int]:
    """Seeds down the first round of the smallest bracket that holds `size`: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1, 2]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return order


def add_bracket(plan: list[Fixture], size: int) -> list[list[int]]:
    """Add a whole bracket, and return the indexes of each round's fixtures."""
    field: list[Source] = [Position(seed) if seed <= size else None for seed in seed_order(size)]
    rounds: list[list[int]] = []
    while len(field) > 1:
        rounds.append(add_round(plan, len(rounds) + 1, field[::2], field[1::2]))
        field = [Winner(index) for index in rounds[-1]]
    return rounds


def add_round(
    plan: list[Fixture],
    number: int,
    upper: Sequence[Source],
    lower: Sequence[Source],
    part: Part = Part.MAIN,
    places: range | None = None,
) -> list[int]:
    first = len(plan)
    plan.extend(Fixture(number, pair, part, places) for pair in zip(upper, lower, strict=True))
    return list(range(first, len(plan)))


def add_placing_matches(plan: list[Fixture], matches: Sequence[int], first: int, lowest: int) -> None:
    """The losers of these matches play a bracket for place `first`, and so do its losers, down to place `lowest`."""
    field: list[Source] = [Loser(index) for index in matches]
    number = plan[matches[0]].round
    rounds = []
    while len(field) > 1 and first < lowest:
        number += 1
        places = range(first, first + len(field))
        rounds.append(add_round(plan, number, field[::2], field[1::2], Part.PLACING, places))
        field = [Winner(index) for index in rounds[-1]]
    for each in reversed(rounds):
        add_placing_matches(plan, each, first + len(each), lowest)
