from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from scoring.league.meeting import K


@dataclass(frozen=True)
class Row(Generic[K]):
    player: K
    rank: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: Fraction
    difference: Fraction
    points: Fraction  # The adjustment is included.
    adjustment: Fraction
    values: Mapping[str, Fraction]  # Each numeric tie-break asked for, and each tally.


@dataclass(frozen=True)
class Separation(Generic[K]):
    """One step that split players level on points: who had what, best first."""

    points: Fraction
    by: str
    standing: tuple[tuple[K, Fraction], ...]


@dataclass(frozen=True)
class Table(Generic[K]):
    rows: tuple[Row[K], ...]
    separations: tuple[Separation[K], ...]
    ties: tuple[tuple[K, ...], ...]


def plain_number(value: Fraction | int) -> int | float:
    """For output only: 6, 4.5, 3.33."""
    rounded = round(Fraction(value), 2)
    return rounded.numerator if rounded.denominator == 1 else float(rounded)
