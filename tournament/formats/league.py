"""Round robins."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from tournament.formats.fixtures import Fixture, Options, Position
from tournament.formats.matching import best_pairs

# In one league stage.
MOST_MATCHES = 20_000
# Up to this many matches, a league that gains some has all its rounds worked out again.
MOST_REFITTED = 1000

Pair = tuple[int, int]


def fixtures(size: int, options: Options) -> list[Fixture]:
    rounds = round_robin(size)
    if options.version > 1:
        # As in Berger's tables. Everyone has the first seat in half their matches.
        rounds = [[(a, b) if (a + b) % 2 else (b, a) for a, b in pairs] for pairs in rounds]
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


def add_to_rounds(
    planned: Sequence[tuple[Pair, int]], added: Sequence[Pair], busy: Mapping[int, Collection[int]]
) -> list[int]:
    """A round for each planned pair, which comes with its present one, and then for each added pair.

    Fitting them all afresh packs the rounds best, but takes seconds in a large league. There, few pairs move.
    """
    if len(planned) + len(added) <= MOST_REFITTED:
        return fit_into_rounds([*(pair for pair, _round in planned), *added], busy)
    diary = _Diary(planned, busy)
    for pair in added:
        diary.add(pair)
    return diary.rounds


class _Diary:
    """Who plays in which round. Pairs are known by their index."""

    def __init__(self, planned: Sequence[tuple[Pair, int]], busy: Mapping[int, Collection[int]]) -> None:
        self.pairs = [pair for pair, _round in planned]
        self.rounds = [number for _pair, number in planned]
        # For each position: a bit for each round that it plays in. There is no round 0.
        self.taken: dict[int, int] = defaultdict(lambda: 1)
        # For each position: its pairs that may move, by round.
        self.movable: dict[int, dict[int, int]] = defaultdict(dict)
        for number, positions in busy.items():
            for position in positions:
                self.taken[position] |= 1 << number
        self.last = max(busy, default=0)
        for index, number in enumerate(self.rounds):
            self._put(index, number)

    def add(self, pair: Pair) -> None:
        """In the first round that both have free, unless moving one other pair would end the league sooner."""
        number = self._first_free(pair)
        if number > self.last and (ways := self._ways_to_make_room(pair)):
            later, moved = min(ways)
            if later < number:
                number = self.rounds[moved]
                self._lift(moved)
                self._put(moved, later)
        self.pairs.append(pair)
        self.rounds.append(number)
        self._put(len(self.pairs) - 1, number)

    def _ways_to_make_room(self, pair: Pair) -> list[tuple[int, int]]:
        """Where each pair could go that holds one of these two in a round that the other has free."""
        return [
            (self._first_free(self.pairs[index]), index)
            for one, other in (pair, pair[::-1])
            for number, index in self.movable[one].items()
            if not self.taken[other] >> number & 1
        ]

    def _first_free(self, pair: Pair) -> int:
        taken = self.taken[pair[0]] | self.taken[pair[1]]
        return (~taken & (taken + 1)).bit_length() - 1

    def _put(self, index: int, number: int) -> None:
        self.rounds[index], self.last = number, max(self.last, number)
        for position in self.pairs[index]:
            self.taken[position] |= 1 << number
            self.movable[position][number] = index

    def _lift(self, index: int) -> None:
        for position in self.pairs[index]:
            self.taken[position] &= ~(1 << self.rounds[index])
            del self.movable[position][self.rounds[index]]
