"""Who is at which table, and the round clock. Nothing here reads the time, so a cached page may show all of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tournament.models import Match, Tournament
from tournament.models.timing import Clock


@dataclass(frozen=True)
class Call:
    """A match at a table. `match` is ready for display: its names, seats and `where` cost no query."""

    table: int
    match: Match

    @property
    def is_playing(self) -> bool:
        """Otherwise its players have been called, and nothing is on the sheet yet."""
        return self.match.status == Match.Status.PLAYING


@dataclass(frozen=True)
class Countdown:
    """A deadline for the browser to count down to. While paused, the time left stands still."""

    ends_at: datetime
    paused_at: datetime | None = None

    def left(self, now: datetime) -> timedelta:
        return self.ends_at - (self.paused_at or now)

    def extended(self, minutes: int) -> "Countdown":
        return Countdown(self.ends_at + timedelta(minutes=minutes), self.paused_at)


def calls(event: Tournament) -> list[Call]:
    """Who is at, or called to, each table in use, in order of table. Empty for an event without tables."""
    seated = Match.objects.of(event).filter(sitting__table__isnull=False).for_display().select_related("sitting")
    return [Call(match.sitting.table or 0, match) for match in seated.order_by("sitting__table")]


def round_clock(event: Tournament) -> Countdown | None:
    clock = Clock.objects.filter(schedule__tournament=event).first()
    return Countdown(clock.ends_at, clock.paused_at) if clock else None
