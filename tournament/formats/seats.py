"""Sharing out the first seat, whose player is named first and in some games begins."""

from collections import Counter
from collections.abc import Iterable, Sequence

Table = tuple[int, ...]


def share_first_seats(tables: Iterable[Table], earlier: Iterable[Sequence[int]] = ()) -> list[Table]:
    """Turn each table so that it starts with whoever has had the first seat least, for the matches they have had."""
    lead = _leads(earlier)
    turned = []
    for table in tables:
        start = table.index(min(table, key=lead.__getitem__))
        turned.append(table[start:] + table[:start])
        lead.update(_leads(turned[-1:]))
    return turned


def seat_late_pairs(pairs: Iterable[tuple[int, int]], earlier: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
    """Each pair has its newcomer second. The other's count is evened out first, since it has only this match to go."""
    lead = _leads(earlier)
    seated = []
    for old, new in pairs:
        seated.append((new, old) if (lead[old] or -lead[new]) > 0 else (old, new))
        lead.update(_leads(seated[-1:]))
    return seated


def _leads(tables: Iterable[Sequence[int]]) -> Counter[int]:
    """How far each is ahead of their share. At tables of two, that is first seats less second seats."""
    lead: Counter[int] = Counter()
    for table in tables:
        for seat, position in enumerate(table):
            lead[position] += -1 if seat else len(table) - 1
    return lead
