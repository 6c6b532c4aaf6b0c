"""Round robins."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from tournament.formats.fixtures import Fixture, Options, Position
from tournament.formats.matching import best_pairs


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


def fit_into_rounds(pairs: Sequence[tuple[int, int]], busy: Mapping[int, Collection[int]]) -> list[int]:
    """A round for each pair, around the positions that are already `busy` in each round."""
    rounds = [0] * len(pairs)
    waiting = dict(enumerate(pairs))
    number = 0
    while waiting:
        number += 1
        left = Counter(position for pair in waiting.values() for position in pair)
        free = {
            (min(pair), max(pair)): index
            for index, pair in reversed(waiting.items())
            if not any(position in busy.get(number, ()) for position in pair)
        }
        # Whoever has most left to play goes first, or they would hold up the end.
        for pair in best_pairs({(a, b): left[a] + left[b] for a, b in free}):
            rounds[free[pair]] = number
            del waiting[free[pair]]
    return rounds
