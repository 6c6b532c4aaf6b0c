"""Swiss pairing by maximum-weight matching.

In order of importance: no rematch, the bye for the lowest player who has had the fewest, equal points, near ranks.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.league import Exact
from tournament.formats.fixtures import Fixture, Options, Position
from tournament.formats.matching import best_pairs

# Opponents are sought this many ranks away at first. Over all pairs, 1,024 players take many seconds.
NEAR = 32
# Points have one decimal place.
TENTHS = 10


@dataclass(frozen=True)
class Ranked:
    position: int
    points: Exact


def fixtures(size: int, options: Options) -> list[Fixture]:
    """Only the first round can be known in advance."""
    return [Fixture(1, tuple(map(Position, table))) for table in first_round(range(1, size + 1))]


def first_round(positions: Sequence[int]) -> list[tuple[int, ...]]:
    """The top half against the bottom half. A table of one is the bye."""
    half = len(positions) // 2
    return [*zip(positions[:half], positions[half:], strict=False), *((last,) for last in positions[2 * half :])]


def next_round(ranked: Sequence[Ranked], earlier: Collection[Sequence[int]]) -> list[tuple[int, ...]]:
    """`ranked` is best first, and `earlier` holds every table so far, byes included."""
    if not earlier:
        return first_round([player.position for player in ranked])
    field = _Field(ranked, earlier)
    reach = NEAR
    while reach < len(ranked):
        if field.is_flawless(pairs := field.pair(reach)):
            return field.tables(pairs)
        reach *= 4
    return field.tables(field.pair(len(ranked)))


class _Field:
    """Players by rank from 0. With an odd number, one more rank stands for the bye."""

    def __init__(self, ranked: Sequence[Ranked], earlier: Collection[Sequence[int]]) -> None:
        self.positions = [player.position for player in ranked]
        self.points = [int(player.points * TENTHS) for player in ranked]
        self.size = self.bye = len(ranked)
        self.met = Counter(frozenset(table) for table in earlier)
        byes = [self.met[frozenset([position])] for position in self.positions]
        fewest = min(byes)
        self.may_rest = [rank for rank, had in enumerate(byes) if had == fewest] if self.size % 2 else []
        # Each cost outweighs the worst total of all the lesser ones.
        self.gap_cost = self.size**2
        self.bye_cost = self.gap_cost * self.size * (max(self.points) - min(self.points) + 1) ** 2
        self.rematch_cost = self.bye_cost * self.size

    def pair(self, reach: int) -> list[tuple[int, int]]:
        costs = {
            (a, b): self._cost(a, b) for a in range(self.size) for b in range(a + 1, min(a + reach + 1, self.size))
        }
        costs |= {(rank, self.bye): (self.size - 1 - rank) * self.bye_cost for rank in self.may_rest}
        dearest = max(costs.values(), default=0)
        return best_pairs({pair: dearest + 1 - cost for pair, cost in costs.items()})

    def is_flawless(self, pairs: list[tuple[int, int]]) -> bool:
        if self.may_rest and (self.may_rest[-1], self.bye) not in pairs:
            return False
        everyone = len(pairs) == (self.size + 1) // 2
        return everyone and not any(self._meetings(a, b) for a, b in pairs if b != self.bye)

    def tables(self, pairs: list[tuple[int, int]]) -> list[tuple[int, ...]]:
        in_order = sorted(pairs, key=lambda pair: (pair[1] == self.bye, pair))
        return [tuple(self.positions[rank] for rank in pair if rank != self.bye) for pair in in_order]

    def _meetings(self, a: int, b: int) -> int:
        return self.met[frozenset((self.positions[a], self.positions[b]))]

    def _cost(self, a: int, b: int) -> int:
        gap = self.points[a] - self.points[b]
        return self._meetings(a, b) * self.rematch_cost + gap**2 * self.gap_cost + b - a
