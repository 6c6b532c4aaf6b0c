from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, TypeVar

from games.errors import Malformed

K = TypeVar("K", bound=Hashable)

MAX_SEATS = 6


class Outcome(Enum):
    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    ABSENCE = auto()  # Nobody came first: a loss that never earns points.


@dataclass(frozen=True)
class Meeting(Generic[K]):
    """One finished match, seat by seat. Places decide it, never scores. A single seat is a bye."""

    players: tuple[K, ...]
    scores: tuple[int, ...]
    places: tuple[int, ...]
    tallies: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        seats = len(self.players)
        if not 1 <= seats <= MAX_SEATS:
            raise Malformed("seat_count", seats=seats, most=MAX_SEATS)
        if len(set(self.players)) < seats:
            raise Malformed("seated_twice")
        if any(len(column) != seats for column in (self.scores, self.places, *self.tallies.values())):
            raise Malformed("one_value_a_seat", seats=seats)

    def outcome(self, seat: int) -> Outcome:
        firsts = self.places.count(1)
        if self.places[seat] == 1:
            return Outcome.WIN if firsts == 1 else Outcome.DRAW
        return Outcome.LOSS if firsts else Outcome.ABSENCE
