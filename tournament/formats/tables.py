"""Rounds at tables of two to six, seated so that players meet again as rarely as possible.

This is the social golfer problem, which has no quick exact answer. We deal a pattern that is perfect for many sizes,
then swap players between tables to be rid of the repeats that are left. The same input always gives the same seating.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random

from tournament.formats.seats import share_first_seats

FEWEST_SEATS, MOST_SEATS = 2, 6

Table = tuple[int, ...]
Round = list[list[int]]

# The search is bounded by work done, not by the clock, so that every machine finds the same seating.
SWAPS_TO_WEIGH = 60_000
TABLES_TO_TRY = 12
# How often it takes a swap that makes things slightly worse, to get out of a dead end.
UPHILL = 0.03
# An irreducible polynomial for each small number of tables that is a power of two.
BINARY_FIELDS = {4: 0b111, 8: 0b1011}


def table_sizes(players: int, seats: int) -> list[int]:
    """Everyone seated, as near to `seats` a table as even tables allow. Largest first."""
    if players < FEWEST_SEATS:
        return []
    nearest = (2 * players + seats) // (2 * seats)
    tables = min(max(nearest, ceil(players / MOST_SEATS)), players // FEWEST_SEATS)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat_rounds(
    positions: Sequence[int], seats: int, rounds: int, met: Sequence[Sequence[int]] = ()
) -> list[list[Table]]:
    """The tables of each of the next `rounds` rounds. `met` holds the tables that have already sat."""
    tables = len(table_sizes(len(positions), seats))
    if not tables:
        return [[] for _ in range(rounds)]
    first = len(met) // tables
    plan = [_deal(positions, tables, first + number) for number in range(rounds)]
    best = _Search(plan, met).run() if tables > 1 else plan
    return [sorted(tuple(sorted(table)) for table in round_) for round_ in best]


def with_first_seats_shared(rounds: list[list[Table]], met: Sequence[Sequence[int]] = ()) -> list[list[Table]]:
    turned = iter(share_first_seats((table for round_ in rounds for table in round_), met))
    return [[next(turned) for _table in round_] for round_ in rounds]


def _deal(positions: Sequence[int], tables: int, number: int) -> Round:
    """Each round, the second seats move on one table, the third seats two, and so on."""
    if number == tables and len(positions) == tables * tables:
        # A square has one more round in it: all the first seats together, all the second, and so on.
        return [list(positions[start : start + tables]) for start in range(0, len(positions), tables)]
    round_: Round = [[] for _ in range(tables)]
    for index, position in enumerate(positions):
        seat, table = divmod(index, tables)
        round_[_moved(table, seat, number, tables)].append(position)
    return round_


def _moved(table: int, seat: int, number: int, tables: int) -> int:
    """table + seat × number. In a finite field, such as whole numbers modulo a prime, nobody then meets twice."""
    if tables not in BINARY_FIELDS:
        return (table + seat * number) % tables
    seat, number = seat % tables, number % tables
    while number:
        table ^= seat * (number & 1)
        seat = min(seat << 1, seat << 1 ^ BINARY_FIELDS[tables])
        number >>= 1
    return table


class _Search:
    """A tabu search. A pair's second meeting costs 1, their third 4 more, and so on, which spreads repeats out."""

    def __init__(self, plan: list[Round], met: Sequence[Sequence[int]]) -> None:
        self.plan = plan
        self.meetings: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.random = Random(0)
        self.weighed = 0
        self.resting_until: Counter[tuple[int, int]] = Counter()
        for table in (*met, *(table for round_ in plan for table in round_)):
            self._count(table, +1)

    def run(self) -> list[Round]:
        best, cost, lowest, step = self._copy(), 0, 0, 0
        while self.weighed < SWAPS_TO_WEIGH and (repeats := self._repeats()):
            self.random.shuffle(repeats)
            for number, player in repeats:
                step += 1
                cost += self._move(number, player, step)
                if self.weighed >= SWAPS_TO_WEIGH:
                    break
            if cost < lowest:
                best, lowest = self._copy(), cost
        return best

    def _repeats(self) -> list[tuple[int, int]]:
        """Each round and player that has somebody at the table whom they also meet in another round."""
        return [
            (number, player)
            for number, round_ in enumerate(self.plan)
            for table in round_
            for player in table
            if self._has_repeat(player, table)
        ]

    def _has_repeat(self, player: int, table: list[int]) -> bool:
        return any(self.meetings[player][other] > 1 for other in table)

    def _move(self, number: int, player: int, step: int) -> int:
        """Make the player's best swap in this round, and return what it adds to the cost."""
        round_ = self.plan[number]
        here = next(table for table in round_ if player in table)
        self.weighed += 1
        if not self._has_repeat(player, here):
            return 0
        swaps = [
            (self._gain(player, here, other, there) + self._gain(other, there, player, here), other, there)
            for there in self.random.sample(round_, min(len(round_), TABLES_TO_TRY))
            for other in there
            if there is not here and self.resting_until[number, other] < step
        ]
        self.weighed += len(swaps)
        self.random.shuffle(swaps)
        change, other, there = min(swaps, key=lambda swap: swap[0], default=(0, player, here))
        if there is here or (change > 0 and self.random.random() > UPHILL**change):
            return 0
        self._swap(player, here, other, there)
        self.resting_until[number, player] = step + 2
        return change

    def _gain(self, player: int, here: list[int], other: int, there: list[int]) -> int:
        meetings = self.meetings[player]
        joined = sum(meetings[each] ** 2 for each in there if each != other)
        left = sum((meetings[each] - 1) ** 2 for each in here if each != player)
        return joined - left

    def _swap(self, player: int, here: list[int], other: int, there: list[int]) -> None:
        for table, leaving, joining in ((here, player, other), (there, other, player)):
            self._count(table, -1)
            table[table.index(leaving)] = joining
            self._count(table, +1)

    def _count(self, table: Iterable[int], by: int) -> None:
        for one, other in permutations(table, 2):
            self.meetings[one][other] += by

    def _copy(self) -> list[Round]:
        return [[list(table) for table in round_] for round_ in self.plan]
