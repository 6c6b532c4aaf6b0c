"""A plan of matches, before anyone is known."""

from dataclasses import dataclass
from enum import StrEnum


class Part(StrEnum):
    MAIN = "main"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    # Played only if the grand final's second seat, which has lost once already, wins it.
    RESET = "reset"
    THIRD_PLACE = "third_place"


@dataclass(frozen=True)
class Position:
    """Whoever holds this position in the group, from 1."""

    number: int


@dataclass(frozen=True)
class Winner:
    """Of the fixture with this index, which always comes earlier in the plan."""

    fixture: int


@dataclass(frozen=True)
class Loser:
    fixture: int


# None is nobody, which makes a bye.
Source = Position | Winner | Loser | None


@dataclass(frozen=True)
class Fixture:
    round: int
    sources: tuple[Source, ...]
    part: Part = Part.MAIN


@dataclass(frozen=True)
class Options:
    """A stage's choices. Each format reads its own."""

    legs: int = 1
    third_place: bool = False
    final_reset: bool = False
    rounds: int = 1
    seats: int = 2
