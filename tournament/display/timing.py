"""Who is at which table, and the round clock. Nothing here reads the time, so a cached page may show all of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import inf

from django.db.models import QuerySet

from games.pace import pace_for
from scoring.fold import Kind
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, Player, Tournament
from tournament.models.timing import Absence, Clock, Sitting
from tournament.planning.programme import time_limit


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

    def extended(self, minutes: float) -> "Countdown":
        return Countdown(self.ends_at + timedelta(minutes=minutes), self.paused_at)


def calls(event: Tournament) -> list[Call]:
    """Who is at, or called to, each table in use, in order of table. Empty for an event without tables."""
    seated = Match.objects.of(event).filter(sitting__table__isnull=False).for_display()
    return [Call(match.sitting.table or 0, match) for match in seated.order_by("sitting__table")]


def absences(event: Tournament) -> QuerySet[Absence]:
    """Somebody who has left the event is not expected back."""
    return Absence.objects.filter(player__tournament=event, player__status=Player.Status.ACTIVE)


def clock_of(event: Tournament) -> Clock | None:
    return Clock.objects.filter(schedule__tournament=event).select_related("schedule").first()


def round_clock(event: Tournament) -> Countdown | None:
    clock = clock_of(event)
    return Countdown(clock.ends_at, clock.paused_at) if clock else None


def sitting_of(match: Match) -> Sitting:
    """A blank one for a match that has never been called."""
    return getattr(match, "sitting", None) or Sitting()


def match_clock(match: Match, clock: Clock | None) -> Countdown | None:
    """The round clock if it is for this match's round, or else the match's time limit from its first entry."""
    if match.status not in (Match.Status.READY, Match.Status.PLAYING):
        return None
    extra, limit = sitting_of(match).extra_minutes, time_limit(match.sheet.game, match.sheet.rules)
    if clock and (clock.stage_id, clock.round) == (match.group.stage_id, match.round):
        # One that waits for a table will get its whole time limit when it is called.
        is_queued = clock.schedule.tables and not sitting_of(match).table
        if limit == inf or not is_queued:
            return Countdown(clock.ends_at, clock.paused_at).extended(extra)
    if limit < inf and (since := playing_since(match)):
        return Countdown(since).extended(limit + extra)
    return None


def playing_since(match: Match) -> datetime | None:
    """The time of its first entry, not counting a walkover that was entered ahead or taken back."""
    entries = match.sheet.entries.all() if match.sheet.is_begun else ()
    return next((entry.written_at for entry in entries if entry.kind not in (Kind.FORFEIT, Kind.UNDO)), None)


def is_last_hand_written(shown: SheetDisplay, countdown: Countdown) -> bool:
    """Whether the hand that was in play when time ran out is on the sheet."""
    played = pace_for(shown.sheet.game).hands_played
    since = shown.sheet.entries.filter(written_at__gte=countdown.ends_at, replaces=None)
    lines = map(shown.reading.line, since.values_list("number", flat=True))
    return any(line and played(line.after.match) > played(line.before.match) for line in lines)
