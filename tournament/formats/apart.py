"""Keeping apart those who belong together: the players of one club, or the qualifiers from one group.

Entrants are numbers. Each may have an origin, and each has a band, such as a pot of seeds. Only two of one band ever
change places, so the seeding holds. A draw that has nothing to part comes back as it was.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

from tournament.formats.knockout import seed_order

Labels = Mapping[int, Hashable]

# Up to this size, a bracket is also tried with every exchange of two. Byes can hide a better draw from the halving.
MOST_POLISHED = 64
# Up to this size, it is tried from several starts.
MOST_RETRIED = 20
ATTEMPTS = 8


def in_stage(groups: Sequence[Sequence[int]], origins: Labels, bands: Labels, is_bracket: bool) -> list[list[int]]:
    dealt = in_groups(groups, origins, bands)
    return [in_bracket(group, origins, bands) for group in dealt] if is_bracket else dealt


def in_groups(groups: Sequence[Sequence[int]], origins: Labels, bands: Labels) -> list[list[int]]:
    """The same groups, with each origin spread over them as evenly as can be."""
    dealt = [list(group) for group in groups]
    counts = [_count(group, origins) for group in dealt]
    totals = _count((entrant for group in dealt for entrant in group), origins)
    improved = True
    while improved:
        improved = False
        for origin in (origin for origin, total in totals.items() if total > 1):
            for full in [index for index, count in enumerate(counts) if count.get(origin, 0) > 1]:
                short = [index for index, count in enumerate(counts) if count.get(origin, 0) < counts[full][origin] - 1]
                for other in sorted(short, key=lambda index: abs(index - full)):
                    if _even_out(dealt[full], dealt[other], origins, bands):
                        counts[full], counts[other] = _count(dealt[full], origins), _count(dealt[other], origins)
                        improved = True
                        break
    return dealt


def in_bracket(entrants: Sequence[int], origins: Labels, bands: Labels) -> list[int]:
    """The entrants by seed again, with those of one origin where they meet as late as can be."""
    if len(entrants) <= 2:
        return list(entrants)
    seeds = [seed for seed in seed_order(len(entrants)) if seed <= len(entrants)]
    lines = [line for line, seed in enumerate(seed_order(len(entrants))) if seed <= len(entrants)]
    drawn = [entrants[seed - 1] for seed in seeds]
    best, fewest = drawn, _fewest_meetings(drawn, lines, origins)
    for attempt in range(1 if len(entrants) > MOST_RETRIED else ATTEMPTS):
        if _meetings(best, lines, origins) == fewest:
            break
        parted = _halve(_shuffled(drawn, bands, attempt) if attempt else drawn, lines, origins, bands)
        if len(entrants) <= MOST_POLISHED and _meetings(parted, lines, origins) != fewest:
            _polish(parted, lines, origins, bands)
        best = min(best, parted, key=lambda order: _meetings(order, lines, origins))
    return [entrant for _seed, entrant in sorted(zip(seeds, best, strict=True))]


def seeding_bands(size: int) -> list[Hashable]:
    """For each seed of a bracket: 1 and 2, 3 and 4, 5 to 8 and so on, and never a seed with a bye and one without."""
    byes = len(seed_order(size)) - size
    return [(max(1, index.bit_length()), index < byes) for index in range(size)]


def _count(entrants: Iterable[int], origins: Labels) -> Counter[Hashable]:
    return Counter(origins[entrant] for entrant in entrants if entrant in origins)


def _halve(entrants: list[int], lines: Sequence[int], origins: Labels, bands: Labels) -> list[int]:
    """Share each origin between the halves, then between the quarters of each half, and so on."""
    if len(entrants) <= 2 or max(_count(entrants, origins).values(), default=0) < 2:
        return list(entrants)
    bit = (lines[0] ^ lines[-1]).bit_length() - 1
    cut = sum(not line >> bit & 1 for line in lines)
    upper, lower = entrants[:cut], entrants[cut:]
    _even_out(upper, lower, origins, bands)
    return _halve(upper, lines[:cut], origins, bands) + _halve(lower, lines[cut:], origins, bands)


def _meetings(entrants: Sequence[int], lines: Sequence[int], origins: Labels) -> list[int]:
    """For each round, how many pairs of one origin could have met by then."""
    placed = [(origins[entrant], line) for entrant, line in zip(entrants, lines, strict=True) if entrant in origins]
    rounds = (Counter((origin, line >> up) for origin, line in placed) for up in range(1, lines[-1].bit_length()))
    return [sum(count * (count - 1) // 2 for count in together.values()) for together in rounds]


def _fewest_meetings(entrants: Sequence[int], lines: Sequence[int], origins: Labels) -> list[int]:
    """What `_meetings` would be with every origin spread evenly. No draw can do better."""
    sizes = _count(entrants, origins).values()
    parts = (len({line >> up for line in lines}) for up in range(1, lines[-1].bit_length()))
    return [sum(index // count for size in sizes for index in range(size)) for count in parts]


def _shuffled(entrants: Sequence[int], bands: Labels, seed: int) -> list[int]:
    """Within each band."""
    random, pots = Random(seed), defaultdict(list)
    for entrant in sorted(entrants, key=lambda _entrant: random.random()):
        pots[bands[entrant]].append(entrant)
    return [pots[bands[entrant]].pop() for entrant in entrants]


def _polish(entrants: list[int], lines: Sequence[int], origins: Labels, bands: Labels) -> None:
    least, improved = _meetings(entrants, lines, origins), True
    while improved and any(least):
        improved = False
        for a, b in combinations(range(len(entrants)), 2):
            one, other = entrants[a], entrants[b]
            if bands[one] == bands[other] and origins.get(one) != origins.get(other):
                entrants[a], entrants[b] = other, one
                if (meetings := _meetings(entrants, lines, origins)) < least:
                    least, improved = meetings, True
                else:
                    entrants[a], entrants[b] = one, other


def _even_out(left: list[int], right: list[int], origins: Labels, bands: Labels) -> bool:
    """Exchange entrants until each origin is shared as evenly as the bands allow, and say whether any moved."""
    moved = False
    for one, other in ((left, right), (right, left)):
        while chain := _chain(one, other, origins, bands):
            for here, there in chain:
                one[here], other[there] = other[there], one[here]
            moved = True
    return moved


def _chain(one: list[int], other: list[int], origins: Labels, bands: Labels) -> list[tuple[int, int]]:
    """The shortest run of exchanges that relieves an origin of which `one` has too many, as indexes into each.

    Each exchange may bring in one too many of another origin, which the next then sends back.
    """
    surplus = _count(one, origins)
    surplus.subtract(_count(other, origins))
    leaving, coming = defaultdict(list), defaultdict(list)
    # The lowest seeds move first.
    for index in sorted(range(len(one)), key=one.__getitem__, reverse=True):
        leaving[origins.get(one[index])].append(index)
    for index, entrant in enumerate(other):
        coming[bands[entrant]].append(index)
    for start in (origin for origin, extra in surplus.items() if extra > 1):
        queue: list[tuple[Hashable, list[tuple[int, int]]]] = [(start, [])]
        reached, unused = {start}, dict(coming)
        for origin, chain in queue:
            for here in leaving[origin]:
                distance = {there: abs(other[there] - one[here]) for there in unused.pop(bands[one[here]], ())}
                for there in sorted(distance, key=distance.__getitem__):
                    joins = origins.get(other[there])
                    if joins is None or surplus[start] - surplus[joins] > 2:
                        return [*chain, (here, there)]
                    if joins not in reached:
                        reached.add(joins)
                        queue.append((joins, [*chain, (here, there)]))
    return []
