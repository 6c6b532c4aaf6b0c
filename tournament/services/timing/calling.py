"""Putting matches on free tables, at the end of every write. It makes the same few queries for any size of event."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil, inf

from django.db.models import Q
from django.utils import timezone

from scoring.models import Entry, Sheet
from tournament.models import Clock, Match, Tournament
from tournament.models.matches import IN_ORDER_OF_PLAY
from tournament.models.timing import MOST_MINUTES, Absence, Period, Schedule, Sitting
from tournament.planning import scheduler
from tournament.planning.programme import time_limit
from tournament.planning.scheduler import Round

AT_A_TABLE = (Match.Status.READY, Match.Status.PLAYING)


@dataclass(frozen=True)
class Candidate:
    match: int
    group: int
    is_playing: bool
    table: int | None
    players: list[int] = field(default_factory=list)


def call_matches(event: Tournament) -> set[int]:
    """Bring the tables up to date, and return the groups whose matches have moved."""
    schedule = Schedule.objects.filter(tournament=event).select_related("clock").first()
    if schedule is None:
        return set()
    clock: Clock | None = getattr(schedule, "clock", None)
    if clock and not Match.objects.open().filter(group__stage=clock.stage_id, round=clock.round).exists():
        remove_clock(clock)
        clock = None
    candidates = _candidates(event, schedule) if schedule.tables else []
    tables = _assign(candidates, schedule.tables or 0, _still_away(event))
    moved = _save(event, candidates, tables)
    if clock:
        give_whole_limit(clock, [each.match for each in candidates if each.match in tables and not each.table])
    return moved


def remove_clock(clock: Clock) -> None:
    """Extensions go with it, since they were counted from its deadline."""
    Sitting.objects.filter(match__group__stage=clock.stage_id, match__round=clock.round).update(extra_minutes=0)
    clock.delete()


def give_whole_limit(clock: Clock, called: list[int]) -> None:
    """A match that gets its table while its round's clock runs is extended, so that it has its whole time limit."""
    sittings = Sitting.objects.filter(match__in=called, match__group__stage=clock.stage_id, match__round=clock.round)
    sheet = Sheet.objects.filter(match__sitting__in=sittings).first() if called else None
    if sheet and (limit := time_limit(sheet.game, sheet.rules)) < inf:
        left = (clock.ends_at - (clock.paused_at or timezone.now())) / timedelta(minutes=1)
        extra = min(MOST_MINUTES, ceil(clock.schedule.changeover + limit - left))
        sittings.filter(extra_minutes__lt=extra).update(extra_minutes=extra)


def current_round(event: Tournament) -> Round | None:
    """The earliest that is unfinished."""
    return Match.objects.of(event).open().values_list("group__stage__number", "round").first()


def breaks(event: Tournament) -> dict[Round, int]:
    periods = Period.objects.filter(stage__tournament=event, break_after__gt=0)
    return {(stage, n): minutes for stage, n, minutes in periods.values_list("stage__number", "round", "break_after")}


def break_ends_at(event: Tournament) -> datetime | None:
    """If a break comes before the current round. It runs from the last result, and is over once anybody plays."""
    if not (planned := breaks(event)) or (current := current_round(event)) is None:
        return None
    played = Entry.objects.filter(sheet__match__in=Match.objects.of(event), replaces=None).order_by("-written_at")
    last = played.values_list("sheet__match__group__stage__number", "sheet__match__round", "written_at").first()
    if last and (minutes := scheduler.break_between(last[:2], current, planned)):
        return last[2] + timedelta(minutes=minutes)
    return None


def _still_away(event: Tournament) -> set[int]:
    absences = Absence.objects.filter(player__tournament=event)
    until, now = dict(absences.values_list("player", "until")), timezone.now()
    away = {player for player in until if until[player] > now}
    if len(away) < len(until):
        absences.filter(until__lte=now).delete()
    return away


def _candidates(event: Tournament, schedule: Schedule) -> list[Candidate]:
    """Those being played, then the rest in order of play."""
    if (current := current_round(event)) is None:
        return []
    stage, last = scheduler.last_open_round(current, schedule.is_rolling, breaks(event))
    is_due = Q(group__stage__number__lt=stage) | Q(group__stage__number=stage, round__lte=last)
    is_there = Q(status=Match.Status.PLAYING) | Q(sitting__table__isnull=False)
    matches = Match.objects.of(event).filter(is_due | is_there, status__in=AT_A_TABLE)
    in_order = matches.order_by("-sheet__is_begun", *IN_ORDER_OF_PLAY)
    found: dict[int, Candidate] = {}
    seats = in_order.values_list("pk", "group", "sheet__is_begun", "sitting__table", "seats__player")
    for match, group, is_playing, table, player in seats:
        found.setdefault(match, Candidate(match, group, is_playing, table)).players.append(player)
    return list(found.values())


def _assign(candidates: list[Candidate], tables: int, away: set[int]) -> dict[int, int]:
    """Each match's table. A call stands unless one of its players has gone away or sat down elsewhere."""
    playing = [each for each in candidates if each.is_playing]
    busy: set[Hashable] = away.union(*(each.players for each in playing))
    placed = [each for each in candidates if each.table and each.table <= tables]
    staying = [each for each in placed if each.is_playing]
    staying += scheduler.call((each for each in placed if not each.is_playing), tables, busy)
    assigned = {each.match: each.table for each in staying if each.table}
    free = sorted(set(range(1, tables + 1)) - set(assigned.values()))
    coming = [each for each in playing if each.match not in assigned]
    coming += scheduler.call(candidates, len(free) - len(coming), busy)
    return assigned | {each.match: table for each, table in zip(coming, free, strict=False)}


def _save(event: Tournament, candidates: list[Candidate], tables: dict[int, int]) -> set[int]:
    left = Sitting.objects.filter(match__group__stage__tournament=event, table__isnull=False).exclude(match__in=tables)
    groups = set(left.values_list("match__group", flat=True))
    if groups:
        left.update(table=None)
    moved = [each for each in candidates if tables.get(each.match, each.table) != each.table]
    now = timezone.now()
    called_at = max(now, break_ends_at(event) or now) if moved else now
    Sitting.objects.bulk_create(
        [Sitting(match_id=each.match, table=tables[each.match], called_at=called_at) for each in moved],
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=["table", "called_at"],
    )
    return groups | {each.group for each in moved}
