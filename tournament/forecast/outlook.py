"""When the event will finish, by the hall's clock."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from django.utils import timezone

from tournament.display.rounds import break_ends_at, breaks
from tournament.display.timing import absences
from tournament.forecast import remaining
from tournament.forecast.expected import with_expected_field
from tournament.forecast.pace import MINUTE, Tempo, online_tempo, tempo
from tournament.models import Tournament
from tournament.models.timing import Schedule
from tournament.planning.programme import Hall, Programme
from tournament.planning.simulation import SAFE, Estimate, estimate

# Entries made longer than this before the start are a rehearsal.
EARLIEST_START = timedelta(hours=3)


@dataclass(frozen=True)
class Outlook:
    programme: Programme
    tempo: Tempo
    # The programme's minute 0.
    origin: datetime
    # Whether that is now. Before the day it is the planned start.
    is_live: bool
    # The hall's hours are set, so that the finish is a time of day and not only a length.
    has_hours: bool
    closes_at: datetime | None

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self.programme)

    @property
    def minutes(self) -> float | None:
        """Until the hall closes, which is nothing to go by while rounds last days."""
        return (self.closes_at - self.origin) / MINUTE if self.closes_at and not self.programme.days else None

    @property
    def chance(self) -> float | None:
        return None if self.minutes is None else self.estimate.chance(self.minutes)

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.programme.jobs) and self.chance is not None and self.chance < SAFE

    def time(self, minutes: float) -> datetime:
        return self.origin + round(minutes) * MINUTE


def schedule_of(event: Tournament) -> Schedule:
    """For an event that has none, an unsaved one with the defaults."""
    schedule = Schedule.objects.filter(tournament=event).first() or Schedule()
    # By the field's own cache, or the event would seem to have this schedule.
    Schedule.tournament.field.set_cached_value(schedule, event)
    return schedule


def outlook(schedule: Schedule) -> Outlook:
    event, now = schedule.tournament, timezone.now()
    stages, today = remaining.stage_plans(event), tempo(schedule)
    is_begun = any(stage.round_begun for stage in stages)
    is_live = _is_live(schedule, now, is_begun)
    origin = now if is_live or schedule.starts_at is None else schedule.starts_at
    origin = origin.astimezone(UTC)
    if is_begun:
        resumes_at = break_ends_at(event) or origin
    else:
        resumes_at = schedule.play_starts_at or origin + schedule.briefing * MINUTE
    away = absences(event).values_list("player", "until")
    online = online_tempo(schedule) if any(stage.is_online for stage in stages) else today
    hall = Hall(
        today.minutes_per_hand,
        schedule.changeover,
        schedule.tables,
        schedule.is_rolling,
        breaks(event),
        minutes_per_online_hand=None if online is today else online.minutes_per_hand,
    )
    settled = remaining.settled_lengths(schedule, stages, hall.pace(False), min(now, origin), hall.pace(True))
    programme = Programme(
        event.game,
        event.players.count(),
        stages,
        remaining.jobs(event, stages, settled),
        hall,
        wait=max(0, (resumes_at - origin) / MINUTE),
        away={player: (until - origin) / MINUTE for player, until in away},
        has_started=event.has_started(),
    )
    programme = with_expected_field(programme, event).up_to_deadlines()
    playing_now = min((job.round[0] for job in programme.jobs), default=0)
    shown = online if any(stage.is_online and stage.number == playing_now for stage in stages) else today
    return Outlook(programme, shown, origin, is_live, schedule.starts_at is not None, schedule.closes_at)


def _is_live(schedule: Schedule, now: datetime, is_begun: bool) -> bool:
    if schedule.starts_at is None:
        return is_begun
    if is_begun:
        return now >= schedule.starts_at - EARLIEST_START
    return schedule.starts_at <= now < (schedule.closes_at or schedule.starts_at + EARLIEST_START)
