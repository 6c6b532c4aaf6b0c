"""Everything about a live match that depends on the time. Nothing ticks: these are deadlines, judged when asked.

Moments are milliseconds since 1970, as a browser counts them, and lengths are milliseconds too.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from django.utils import timezone

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE
# A player is there for this long after a request, which is written down only if the last note is getting old.
PRESENT_FOR = 30 * SECOND
NOTE_PRESENCE_EVERY = 10 * SECOND


def instant(moment: datetime) -> int:
    return round(moment.timestamp() * SECOND)


def moment_at(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / SECOND, UTC)


def time_now() -> int:
    return instant(timezone.now())


@dataclass
class SeatTime:
    # What is left while the clock is stopped. While it runs, it has a deadline instead.
    bank: int
    deadline: int | None = None
    seen_at: int | None = None
    forced_moves: int = 0
    link_renewed_at: int | None = None

    def is_present(self, now: int) -> bool:
        return self.seen_at is not None and now - self.seen_at < PRESENT_FOR

    def is_freshly_seen(self, now: int) -> bool:
        return self.seen_at is not None and now - self.seen_at < NOTE_PRESENCE_EVERY

    def is_out_of_time(self, now: int) -> bool:
        return self.deadline is not None and self.deadline <= now

    def start(self, now: int) -> None:
        if self.deadline is None:
            self.deadline = now + self.bank

    def stop(self, now: int) -> None:
        if self.deadline is not None:
            self.bank, self.deadline = max(0, self.deadline - now), None

    def add(self, time: int, now: int) -> None:
        if self.deadline is None:
            self.bank += time
        else:
            self.deadline = max(self.deadline, now) + time


@dataclass
class Timekeeping:
    seats: list[SeatTime]
    # How much of the site's downtime the deadlines already allow for.
    downtime: int
    # While players gather: since when the others have been waited for, and until when.
    called_at: int | None = None
    due_at: int | None = None
    # The round's deadline passed, and each player had come, but never together.
    is_overdue: bool = False
    # Of the house rules' time limit.
    ends_at: int | None = None
    paused_at: int | None = None

    @classmethod
    def fresh(cls, seats: int, bank: int, downtime: int) -> Self:
        return cls([SeatTime(bank) for _ in range(seats)], downtime)

    @classmethod
    def read(cls, data: dict[str, Any]) -> Self:
        return cls(**{**data, "seats": [SeatTime(**seat) for seat in data["seats"]]})

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"seats": [dict(vars(seat)) for seat in self.seats]}

    @property
    def is_ticking(self) -> bool:
        return any(seat.deadline is not None for seat in self.seats)

    def run_only(self, seats: Collection[int], now: int) -> None:
        for index, seat in enumerate(self.seats):
            (seat.start if index in seats else seat.stop)(now)

    def allow_for(self, downtime: int) -> None:
        """Time while the site was down counts against nobody."""
        lost, self.downtime = max(0, downtime - self.downtime), max(downtime, self.downtime)
        for seat in self.seats:
            seat.deadline = seat.deadline and seat.deadline + lost
        # A pause allows for all of its own length when it ends.
        if self.paused_at is None:
            self._postpone(lost)

    def pause(self, is_paused: bool, now: int) -> None:
        if is_paused:
            self.paused_at = self.paused_at or now
        elif self.paused_at:
            self._postpone(now - self.paused_at)
            self.paused_at = None

    def call_off(self) -> None:
        self.called_at, self.due_at, self.is_overdue = None, None, False

    def _postpone(self, time: int) -> None:
        self.due_at = self.due_at and self.due_at + time
        self.ends_at = self.ends_at and self.ends_at + time
