"""How many minutes a match may yet take."""

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil, inf

from games.pace import Odds


# Compared by identity, which is quick, and right because `length_of` gives out one of each.
@dataclass(frozen=True, eq=False)
class Length:
    minutes: tuple[float, ...]
    # The chance of taking no longer than each of them.
    within: tuple[float, ...]

    def at(self, share: float) -> float:
        """The percentile for a share from 0 to 1. A random share gives a random length."""
        return self.minutes[min(bisect(self.within, share), len(self.minutes) - 1)]


@lru_cache(maxsize=4096)
def length_of(hands: Odds, minutes_per_hand: float, limit: float = inf, spent: float = 0) -> Length:
    """The hand in play at the `limit` is finished. `spent` is time at the table of which the sheet shows nothing."""
    most = inf if limit == inf else max(1, ceil((limit + spent) / minutes_per_hand))
    left = [(min(count, most) * minutes_per_hand - spent, chance) for count, chance in hands]
    # It is still going, which rules out the shorter lengths.
    left = [each for each in left if each[0] > 0] or [(minutes_per_hand, 1.0)]
    total = sum(chance for _, chance in left)
    return Length(tuple(minutes for minutes, _ in left), tuple(accumulate(chance / total for _, chance in left)))
