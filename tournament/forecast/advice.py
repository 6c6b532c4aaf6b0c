"""The forecast in words and times, with the cuts on offer."""

from dataclasses import dataclass
from datetime import datetime
from math import floor

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import get_language

from tournament.display.fixes import describe
from tournament.forecast.outlook import Outlook, outlook
from tournament.forecast.pace import Tempo
from tournament.forecast.timetable import Timetable, timetable
from tournament.models import Match, Tournament
from tournament.models.timing import Schedule
from tournament.planning.fixes import Fix, Kind, Offer, ladders, offer, offers
from tournament.planning.simulation import Estimate


@dataclass(frozen=True)
class Finish:
    median_at: datetime
    p90_at: datetime
    median_minutes: int
    p90_minutes: int
    # Without a closing time there is none. Rounded down, so that 90 always means that it fits.
    percent: int | None


@dataclass(frozen=True)
class Cut:
    fix: Fix
    text: str
    finish: Finish
    is_enough: bool
    # Where the published timetable would then end, if it would move.
    timetable_ends_at: datetime | None


@dataclass(frozen=True)
class Advice:
    finish: Finish
    tempo: Tempo
    matches_left: int
    is_live: bool
    has_hours: bool
    is_in_doubt: bool
    # The end of the published timetable, if that is after the hall closes.
    overrun: datetime | None
    cuts: list[Cut]
    # Sent back with a cut, which is refused if the plan has changed since.
    version: int
    # The number of players that it assumes, until there is a draw.
    expected_field: int | None
    # What the rounds with deadlines could still take. While there are any, the finish in minutes means nothing.
    days: int = 0

    @property
    def needs_several_cuts(self) -> bool:
        return not any(cut.is_enough for cut in self.cuts)


def advise(schedule: Schedule, view: Outlook) -> Advice:
    published, closes_at = timetable(schedule), schedule.closes_at
    is_open = bool(view.programme.jobs) and not view.programme.days
    overrun = published.ends_at if is_open and published and closes_at and published.ends_at > closes_at else None
    found = offers(view.programme, view.minutes) if is_open and view.minutes is not None else []
    if overrun and published:
        found = [*_rounds_to_drop(view, published), *found]
    cuts = {each.fix: _cut(each, view, published) for each in found}
    return Advice(
        _finish(view.estimate, view),
        view.tempo,
        len(view.programme.jobs),
        view.is_live,
        view.has_hours,
        view.is_in_doubt,
        overrun,
        list(cuts.values()),
        plan_version(schedule.tournament),
        view.programme.players if view.programme.is_expected else None,
        view.programme.days,
    )


def recent_advice(schedule: Schedule) -> Advice:
    """For the desk, which asks every few seconds: afresh each minute, after each result and on any change of plan."""
    event = schedule.tournament
    left = Match.objects.of(event).open().count()
    key = f"advice:{event.uuid}:{plan_version(event)}:{left}:{timezone.now():%y%j%H%M}:{get_language()}"
    advice: Advice | None = cache.get(key)
    if advice is None:
        cache.set(key, advice := advise(schedule, outlook(schedule)), 60)
    return advice


def plan_version(event: Tournament) -> int:
    """The latest change that was more than an entry on a sheet, or its confirmation."""
    changes = event.changes.exclude(action__in=["entry", "result_confirmed"])
    return changes.values_list("revision", flat=True).first() or 0


def _rounds_to_drop(view: Outlook, published: Timetable) -> list[Offer]:
    """For each stage that can do it, the fewest that bring the timetable within the hall's hours."""
    if view.closes_at is None or view.minutes is None:
        return []
    found = []
    for steps in ladders(view.programme):
        drops = [fix for fix in steps if fix.kind is Kind.ROUNDS]
        found += [fix for fix in drops if published.without(fix.stage, fix.amount).ends_at <= view.closes_at][:1]
    return [offer(fix, view.programme, view.minutes) for fix in found]


def _cut(offered: Offer, view: Outlook, published: Timetable | None) -> Cut:
    fix = offered.fix
    ends_at = published.without(fix.stage, fix.amount).ends_at if published and fix.kind is Kind.ROUNDS else None
    return Cut(fix, describe(fix, view.programme), _finish(offered.estimate, view), offered.is_enough, ends_at)


def _finish(result: Estimate, view: Outlook) -> Finish:
    percent = None if view.minutes is None else floor(100 * result.chance(view.minutes) + 1e-9)
    return Finish(view.time(result.median), view.time(result.p90), round(result.median), round(result.p90), percent)
