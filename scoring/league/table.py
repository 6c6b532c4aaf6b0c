from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from scoring.league.meeting import K
from scoring.league.numbers import Exact


@dataclass(frozen=True)
class Row(Generic[K]):
    player: K
    rank: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: Exact
    conceded: Exact
    difference: Exact
    points: Exact  # The adjustment is included.
    adjustment: Exact
    values: Mapping[str, Exact]  # Each numeric tie-break asked for, and each tally.
    sat_out: int = 0


@dataclass(frozen=True)
class Separation(Generic[K]):
    """One step that split players level on points: who had what, best first."""

    points: Exact
    by: str
    standing: tuple[tuple[K, Exact], ...]


@dataclass(frozen=True)
class Table(Generic[K]):
    rows: tuple[Row[K], ...]
    separations: tuple[Separation[K], ...]
    ties: tuple[tuple[K, ...], ...]
