"""How a match ended, in terms that fit every game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

# The tally of a match that is decided by games won, so that its scores alone can make the winner look wrong.
GAMES_WON = "games_won"


class Ending(StrEnum):
    PLAYED = "played"
    TIME = "time"
    FORFEIT = "forfeit"
    DECISION = "decision"


@dataclass(frozen=True)
class Result:
    """A place and a score for each seat. First place shared is a draw; nobody first is a loss for all."""

    places: tuple[int, ...]
    scores: tuple[int, ...]
    ending: Ending = Ending.PLAYED
    tallies: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def winner(self) -> int | None:
        return self.places.index(1) if self.places.count(1) == 1 else None

    @property
    def is_draw(self) -> bool:
        return self.places.count(1) > 1


def places_by(merits: Sequence[int]) -> tuple[int, ...]:
    """Places for merits where more is better. Equals share one: 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
