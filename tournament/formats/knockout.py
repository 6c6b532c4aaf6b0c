"""Single elimination with standard seeding: the best seeds get the byes, and meet last."""

from collections.abc import Sequence

from tournament.formats.fixtures import Fixture, Loser, Options, Part, Position, Source, Winner


def fixtures(size: int, options: Options) -> list[Fixture]:
    plan: list[Fixture] = []
    rounds = add_bracket(plan, size)
    if options.third_place and size >= 4:
        plan.append(Fixture(len(rounds), tuple(map(Loser, rounds[-2])), Part.THIRD_PLACE))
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
    plan: list[Fixture], number: int, upper: Sequence[Source], lower: Sequence[Source], part: Part = Part.MAIN
) -> list[int]:
    first = len(plan)
    plan.extend(Fixture(number, pair, part) for pair in zip(upper, lower, strict=True))
    return list(range(first, len(plan)))
