"""Whether the rounds that a Swiss has left can all be paired without a rematch.

That is edge colouring, which has no quick exact answer. A backtracking search settles small fields outright, and is
started again in another order when it gets lost in a large one. It is bounded by work done, not by the clock, so the
same position always gives the same answer.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random

Pair = tuple[int, int]
# Whom each player may still meet.
Unmet = Mapping[int, frozenset[int]]

STEPS_IN_A_TRY = 4000
TRIES = 6
# Fifty rounds cannot bring a larger field near a dead end.
MOST_SEARCHED = 128


def is_roomy(unmet: Unmet, rounds: Sequence[set[int]]) -> bool:
    """No pairing can lead to a dead end.

    By Dirac's theorem, a round can be paired if everybody in it may meet half of the others.
    """
    return all(
        2 * (len(unmet[player] & players) - before) >= len(players)
        for before, players in enumerate(rounds)
        for player in players
    )


def without(unmet: Unmet, pairs: Iterable[Pair]) -> Unmet:
    met = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    return {player: others - {met.get(player)} for player, others in unmet.items()}


def way_through(unmet: Unmet, rounds: Sequence[Collection[int]]) -> list[list[Pair]] | None:
    """Pairs for each round's players in which nobody meets twice, or None if none were found."""
    if any(sum(player in each for each in rounds) > len(others) for player, others in unmet.items()):
        return None
    for seed in range(TRIES):
        try:
            return _Search(unmet, seed).complete(rounds)
        except _Lost:
            continue
    return None


class _Lost(Exception):
    """The search has used up its steps."""


class _Search:
    def __init__(self, unmet: Unmet, seed: int) -> None:
        self.unmet = {player: set(others) for player, others in unmet.items()}
        self.random = Random(seed)
        self.steps = 0

    def complete(self, rounds: Sequence[Collection[int]]) -> list[list[Pair]] | None:
        if not rounds:
            return []
        for pairs in self._pairings(frozenset(rounds[0])):
            if (later := self.complete(rounds[1:])) is not None:
                return [pairs, *later]
        return None

    def _pairings(self, waiting: frozenset[int]) -> Iterator[list[Pair]]:
        """Every way to pair them. While one is yielded, its pairs count as having met."""
        if not waiting:
            yield []
            return
        self.steps += 1
        if self.steps > STEPS_IN_A_TRY:
            raise _Lost
        _choices, player = min((len(self.unmet[each] & waiting), each) for each in waiting)
        for other in sorted(sorted(self.unmet[player] & waiting), key=lambda _other: self.random.random()):
            self.unmet[player].remove(other)
            self.unmet[other].remove(player)
            for rest in self._pairings(waiting - {player, other}):
                yield [(player, other), *rest]
            self.unmet[player].add(other)
            self.unmet[other].add(player)
