"""Swiss pairing by maximum-weight matching.

In order of importance: no rematch, now or forced in a later round; the bye for the lowest player who has had the
fewest; clubmates apart; equal points; near ranks.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from scoring.league import Exact
from tournament.formats import apart, look_ahead
from tournament.formats.fixtures import Fixture, Options, Position
from tournament.formats.matching import Pair, cheapest_first, cheapest_pairs

# Opponents are sought this many ranks away at first. Over all pairs, 1,024 players take many seconds.
NEAR = 32
# Points have one decimal place.
TENTHS = 10
# Pairings to try, times the number of players, before settling for one that is known to leave a way through.
EFFORT = 1200
# The position of the bye's opponent.
NOBODY = 0

Table = tuple[int, ...]


@dataclass(frozen=True)
class Ranked:
    position: int
    points: Exact


def fixtures(size: int, options: Options) -> list[Fixture]:
    """Only the first round can be known in advance."""
    return [Fixture(1, tuple(map(Position, table))) for table in first_round(range(1, size + 1))]


def first_round(positions: Sequence[int], clubs: Mapping[int, Hashable] = {}) -> list[Table]:
    """The top half against the bottom half. A table of one is the bye."""
    half = len(positions) // 2
    halves = {position: index < half for index, position in enumerate(positions)}
    tables = apart.in_groups(list(zip(positions[:half], positions[half:], strict=False)), clubs, halves)
    in_order = sorted(map(tuple, tables), key=lambda table: positions.index(table[0])) if clubs else map(tuple, tables)
    return [*in_order, *((last,) for last in positions[2 * half :])]


def next_round(
    ranked: Sequence[Ranked],
    earlier: Collection[Sequence[int]],
    later: Sequence[Collection[int]] = (),
    clubs: Mapping[int, Hashable] = {},
) -> list[Table]:
    """`ranked` is best first, and `earlier` holds every table so far, byes included.

    `later` has the positions that are expected in each round after this one. `clubs` are those to keep apart now.
    """
    if not earlier:
        return first_round([player.position for player in ranked], clubs)
    field = _Field(ranked, earlier, clubs)
    return field.tables(_with_a_way_through(field, later) or field.best())


class _Field:
    """Players by rank from 0. With an odd number, one more rank stands for the bye."""

    def __init__(
        self, ranked: Sequence[Ranked], earlier: Collection[Sequence[int]], clubs: Mapping[int, Hashable]
    ) -> None:
        self.positions = [player.position for player in ranked]
        self.points = [int(player.points * TENTHS) for player in ranked]
        self.clubs = [clubs.get(position) for position in self.positions]
        self.size = self.bye = len(ranked)
        self.met = Counter(frozenset(table) for table in earlier)
        due = self.due_a_bye(self.positions)
        self.may_rest = [rank for rank, each in enumerate(self.positions) if each in due] if self.size % 2 else []
        # Each cost outweighs the worst total of all the lesser ones.
        self.gap_cost = self.size**2
        self.club_cost = self.gap_cost * self.size * (max(self.points) - min(self.points) + 1) ** 2
        self.bye_cost = self.club_cost * (self.size if clubs else 1)
        self.rematch_cost = self.bye_cost * self.size

    def due_a_bye(self, positions: Collection[int]) -> set[int]:
        byes = {position: self.met[frozenset([position])] for position in positions}
        fewest = min(byes.values())
        return {position for position, had in byes.items() if had == fewest}

    def best(self) -> list[Pair]:
        reach = NEAR
        while reach < self.size:
            if self._is_flawless(pairs := cheapest_pairs(self.costs(reach))):
                return self._with_clubmates_parted(pairs)
            reach *= 4
        return cheapest_pairs(self.costs(self.size))

    def costs(self, reach: int) -> dict[Pair, int]:
        costs = {
            (a, b): self._cost(a, b) for a in range(self.size) for b in range(a + 1, min(a + reach + 1, self.size))
        }
        return costs | {(rank, self.bye): (self.size - 1 - rank) * self.bye_cost for rank in self.may_rest}

    def tables(self, pairs: list[Pair]) -> list[Table]:
        in_order = sorted(pairs, key=lambda pair: (pair[1] == self.bye, pair))
        return [tuple(self.positions[rank] for rank in pair if rank != self.bye) for pair in in_order]

    def _is_flawless(self, pairs: list[Pair]) -> bool:
        if self.may_rest and (self.may_rest[-1], self.bye) not in pairs:
            return False
        everyone = len(pairs) == (self.size + 1) // 2
        return everyone and not any(self._meetings(a, b) for a, b in pairs if b != self.bye)

    def _with_clubmates_parted(self, pairs: list[Pair]) -> list[Pair]:
        """A large club can fill all the near ranks. Two of it then change opponents with the nearest table that can."""
        tables = [pair for pair in pairs if pair[1] != self.bye]
        for here in range(len(tables)):
            a, b = tables[here]
            if not self._are_clubmates(a, b):
                continue
            others = [there for there, (c, d) in enumerate(tables) if self.clubs[c] != self.clubs[a] != self.clubs[d]]
            for there in sorted(others, key=lambda there: abs(tables[there][0] - a)):
                c, d = tables[there]
                if not (self._meetings(a, c) or self._meetings(b, d)):
                    tables[here], tables[there] = (min(a, c), max(a, c)), (min(b, d), max(b, d))
                    break
        return tables + [pair for pair in pairs if pair[1] == self.bye]

    def _meetings(self, a: int, b: int) -> int:
        return self.met[frozenset((self.positions[a], self.positions[b]))]

    def _are_clubmates(self, a: int, b: int) -> bool:
        return self.clubs[a] is not None and self.clubs[a] == self.clubs[b]

    def _cost(self, a: int, b: int) -> int:
        gap = self.points[a] - self.points[b]
        unwanted = self._meetings(a, b) * self.rematch_cost + self._are_clubmates(a, b) * self.club_cost
        return unwanted + gap**2 * self.gap_cost + b - a


def _with_a_way_through(field: _Field, later: Sequence[Collection[int]]) -> list[Pair] | None:
    """The best pairing that leaves the most later rounds free of rematches. None where any will do, or none can."""
    everyone = set(field.positions).union(*later)
    if not later or len(everyone) > look_ahead.MOST_SEARCHED:
        return None
    rounds = [{*each, NOBODY} if len(each) % 2 else set(each) for each in (field.positions, *later)]
    due = field.due_a_bye(field.positions) | field.due_a_bye(everyone)
    unmet = {NOBODY: frozenset(due)} | {
        one: frozenset(other for other in everyone if other != one and frozenset((one, other)) not in field.met)
        | ({NOBODY} if one in due else set())
        for one in everyone
    }
    while not look_ahead.is_roomy(unmet, rounds) and len(rounds) > 1:
        if way := look_ahead.way_through(unmet, rounds):
            return _best_opening(field, unmet, rounds, way)
        rounds.pop()
    return None


def _best_opening(field: _Field, unmet: look_ahead.Unmet, rounds: list[set[int]], way: list[list[Pair]]) -> list[Pair]:
    """`way` is one way through all the rounds, to fall back on."""
    positions = [*field.positions, NOBODY]
    costs = {(a, b): cost for (a, b), cost in field.costs(field.size).items() if positions[b] in unmet[positions[a]]}
    rank = {position: rank for rank, position in enumerate(positions)}
    known = [
        [(min(rank[a], rank[b]), max(rank[a], rank[b])) for a, b in pairs]
        for pairs, players in zip(way, rounds, strict=True)
        if players == rounds[0]
    ]
    for pairs in islice(cheapest_first(costs, len(rounds[0]) // 2), EFFORT // field.size):
        left = look_ahead.without(unmet, [(positions[a], positions[b]) for a, b in pairs])
        if look_ahead.way_through(left, rounds[1:]):
            return pairs
    return min(known, key=lambda pairs: sum(costs[pair] for pair in pairs))
