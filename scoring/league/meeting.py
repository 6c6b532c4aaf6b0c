from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Generic, TypeVar

from games.errors import Malformed
from scoring.league.numbers import ratio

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

    @cached_property
    def appearances(self) -> "tuple[Appearance[K], ...]":
        seats = range(len(self.players))
        return tuple(Appearance(self, seat, [other for other in seats if other != seat]) for seat in seats)

    def outcome(self, seat: int) -> Outcome:
        firsts = self.places.count(1)
        if self.places[seat] == 1:
            return Outcome.WIN if firsts == 1 else Outcome.DRAW
        return Outcome.LOSS if firsts else Outcome.ABSENCE


class Appearance(Generic[K]):
    """A meeting as one seat saw it."""

    __slots__ = ("conceded", "meeting", "opponents", "opposing_seats", "outcome", "scored", "seat")

    def __init__(self, meeting: Meeting[K], seat: int, opposing_seats: Sequence[int]) -> None:
        self.meeting = meeting
        self.seat = seat
        self.opposing_seats = opposing_seats
        self.opponents = [meeting.players[other] for other in opposing_seats]
        self.outcome = meeting.outcome(seat)
        self.scored = meeting.scores[seat]
        # At a larger table, the opponents' average.
        self.conceded = ratio(sum(meeting.scores[other] for other in opposing_seats), len(opposing_seats) or 1)

    def against(self, rivals: Collection[K]) -> "Appearance[K]":
        """The same outcome, with everyone but the rivals left out."""
        seats = [other for other in self.opposing_seats if self.meeting.players[other] in rivals]
        return Appearance(self.meeting, self.seat, seats)
