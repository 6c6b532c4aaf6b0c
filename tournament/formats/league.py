"""Round robins."""

from tournament.formats.fixtures import Fixture, Options, Position


def fixtures(size: int, options: Options) -> list[Fixture]:
    rounds = round_robin(size)
    return [
        Fixture(leg * len(rounds) + number, tuple(map(Position, pair[::-1] if leg % 2 else pair)))
        for leg in range(options.legs)
        for number, pairs in enumerate(rounds, 1)
        for pair in pairs
    ]


def round_robin(size: int) -> list[list[tuple[int, int]]]:
    """The circle method: position 1 stays put and meets 2, 3, 4 in turn. With an odd number, each rests once."""
    circle = list(range(2, size + size % 2 + 1))
    rounds = []
    for turn, opponent in enumerate(circle):
        around = circle[turn + 1 :] + circle[:turn]
        pairs = [(1, opponent), *((around[step], around[-1 - step]) for step in range(len(around) // 2))]
        rounds.append(sorted((min(pair), max(pair)) for pair in pairs if max(pair) <= size))
    return rounds
