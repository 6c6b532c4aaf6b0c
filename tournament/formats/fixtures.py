"""A plan of matches, before anyone is known."""

from dataclasses import dataclass
from enum import StrEnum

# Version 1 gave a league's first seats to the better seeds, dropped losers in from alternate ends, and seated group
# winners before the best runners-up were known. A stage keeps its version, so that a draw never changes under it.
LATEST_VERSION = 2


class Part(StrEnum):
    MAIN = "main"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    # Played only if the grand final's second seat, which has lost once already, wins it.
    RESET = "reset"
    THIRD_PLACE = "third_place"
    # For fifth place or lower.
    PLACING = "placing"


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
    # Those that the players of a placing match can still finish in.
    places: range | None = None


@dataclass(frozen=True)
class Options:
    """A stage's choices. Each format reads its own."""

    legs: int = 1
    third_place: bool = False
    final_reset: bool = False
    rounds: int = 1
    seats: int = 2
    # A bracket has matches for every place down to this one.
    places: int = 0
    version: int = LATEST_VERSION

    @property
    def has_third_place(self) -> bool:
        return self.third_place or self.places > 3
