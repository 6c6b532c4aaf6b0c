"""Who goes where at the start of a stage."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from tournament.formats.knockout import seed_order

T = TypeVar("T")


def snake(entrants: Sequence[T], groups: int) -> list[list[T]]:
    """Deal the seeds out and back: A B C C B A."""
    dealt: list[list[T]] = [[] for _ in range(groups)]
    for index, entrant in enumerate(entrants):
        lap, step = divmod(index, groups)
        dealt[groups - 1 - step if lap % 2 else step].append(entrant)
    return dealt


def shuffled(entrants: Sequence[T], seed: int) -> list[T]:
    """An order that anyone can check: by the SHA-256 of "seed:position", which no Python release can change."""
    order = sorted(range(len(entrants)), key=lambda index: hashlib.sha256(f"{seed}:{index + 1}".encode()).digest())
    return [entrants[index] for index in order]


def spread_over_groups(origins: Sequence[Hashable], groups: int) -> list[list[int]]:
    """Deal qualifiers (as indexes, best first) evenly into groups, with as few as possible from the same origin."""
    dealt: list[list[int]] = [[] for _ in range(groups)]
    mates: Counter[tuple[int, Hashable]] = Counter()
    for index, origin in enumerate(origins):
        order = range(groups)[:: -1 if index // groups % 2 else 1]
        group = min(order, key=lambda group: (len(dealt[group]), mates[group, origin]))
        dealt[group].append(index)
        mates[group, origin] += 1
    return dealt


def spread_over_bracket(tiers: Sequence[Sequence[Hashable]]) -> list[int]:
    """Seeds for qualifiers, given the origin of each in tiers: group winners, then runners-up, and so on.

    Each tier keeps its band of seeds. Within the band, those from one origin are put where they meet as late as can be.
    """
    size = sum(map(len, tiers))
    taken: dict[int, Hashable] = {}
    seeds: list[int] = []
    for tier in tiers:
        band = range(len(seeds) + 1, len(seeds) + len(tier) + 1)
        chosen = keep_apart(tier, band, taken, size)
        taken.update(zip(chosen, tier, strict=True))
        seeds += chosen
    return seeds


def keep_apart(origins: Sequence[Hashable], free: Sequence[int], taken: Mapping[int, Hashable], size: int) -> list[int]:
    """One of the `free` seeds for each origin, far from the seeds `taken` by the same one. None is unknown."""
    line = {seed: index for index, seed in enumerate(seed_order(size))}
    mates = defaultdict(list)
    for seed, origin in taken.items():
        if origin is not None:
            mates[origin].append(line[seed])

    def closeness(origin: Hashable, seed: int) -> int:
        # Two lines of a bracket meet in the round given by the highest bit in which they differ.
        return sum(size ** (size.bit_length() + 1 - (line[seed] ^ mate).bit_length()) for mate in mates[origin])

    seeds = list(free)
    improved = any(mates[origin] for origin in origins)
    while improved:
        improved = False
        for a, first in enumerate(origins):
            for b, second in enumerate(origins[:a]):
                now = closeness(first, seeds[a]) + closeness(second, seeds[b])
                if closeness(first, seeds[b]) + closeness(second, seeds[a]) < now:
                    seeds[a], seeds[b], improved = seeds[b], seeds[a], True
    return seeds
