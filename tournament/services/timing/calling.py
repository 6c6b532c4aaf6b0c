"""Putting matches on free tables. This runs after every result, so it reads the whole hall in one query."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil, inf

from django.db.models import Q
from django.utils import timezone

from scoring.models import Sheet
from tournament.display.rounds import AT_A_TABLE, break_ends_at, breaks, current_round
from tournament.models import Clock, Match, Tournament, lookups
from tournament.models.matches import IN_ORDER_OF_PLAY
from tournament.models.timing import MOST_MINUTES, Schedule, Sitting
from tournament.planning import scheduler
from tournament.planning.programme import time_limit
from tournament.planning.scheduler import Round

_WRITTEN_ON = (Match.Status.PLAYING, Match.Status.REPORTED, Match.Status.FINISHED)


@dataclass(slots=True)
class Candidate:
    """A match that has a table, or could be given one."""

    match: int
    group: int
    is_playing: bool
    table: int | None
    players: list[int] = field(default_factory=list)
    status: str = Match.Status.READY
    # Its call is for a time still to come: the end of a break.
    is_called_ahead: bool = False


def call_matches(event: Tournament) -> set[int]:
    """Bring the tables up to date, and return the groups whose matches have moved."""
    schedule = lookups.stored_schedule(event)
    if schedule is None:
        return set()
    clock: Clock | None = getattr(schedule, "clock", None)
    if clock and not Match.objects.open().filter(group__stage=clock.stage_id, round=clock.round).exists():
        remove_clock(clock)
        clock = None
    now = timezone.now()
    candidates, away = _candidates(event, _last_due(event, schedule), now)
    tables = _assign([each for each in candidates if each.status in AT_A_TABLE], schedule.tables or 0, away)
    moved = [each for each in candidates if tables.get(each.match) != each.table]
    _release([each for each in moved if each.match not in tables])
    called = [each for each in moved if each.match in tables]
    staying = [each for each in candidates if each.table and tables.get(each.match) == each.table]
    _call(event, called, staying, tables, now)
    if clock:
        give_whole_limit(clock, [each.match for each in called if not each.table])
    return {each.group for each in moved}


def remove_clock(clock: Clock) -> None:
    """Extensions go with it, since they were counted from its deadline."""
    Sitting.objects.filter(match__group__stage=clock.stage_id, match__round=clock.round).update(extra_minutes=0)
    clock.delete()


def give_whole_limit(clock: Clock, called: list[int]) -> None:
    """A match that gets its table while its round's clock runs is extended, so that it has its whole time limit."""
    if not called:
        return
    sheets = Sheet.objects.filter(match__in=called, match__group__stage=clock.stage_id, match__round=clock.round)
    timed = list(sheets.values_list("match", "game", "rules"))
    if timed and (limit := time_limit(*timed[0][1:])) < inf:
        left = (clock.ends_at - (clock.paused_at or timezone.now())) / timedelta(minutes=1)
        extra = min(MOST_MINUTES, ceil(clock.schedule.changeover + limit - left))
        sittings = Sitting.objects.filter(match__in=[match for match, _game, _rules in timed])
        sittings.filter(extra_minutes__lt=extra).update(extra_minutes=extra)


def call_time(event: Tournament, now: datetime) -> datetime:
    """A call that is made during a break is for its end."""
    return max(now, break_ends_at(event) or now)


def _last_due(event: Tournament, schedule: Schedule) -> Round | None:
    """The last round whose matches may be called."""
    if not schedule.tables or (current := current_round(event)) is None:
        return None
    return scheduler.last_open_round(current, True, breaks(event)) if schedule.is_rolling else current


def _candidates(event: Tournament, last_due: Round | None, now: datetime) -> tuple[list[Candidate], set[int]]:
    """In order of play, with those of their players who are away."""
    wanted = Q(sitting__table__isnull=False)
    if last_due:
        stage, last = last_due
        is_due = Q(group__stage__number__lt=stage) | Q(group__stage__number=stage, round__lte=last)
        wanted |= Q(Q(status=Match.Status.PLAYING) | Q(is_due, status=Match.Status.READY), group__stage__online=False)
    matches = Match.objects.filter(wanted, group__stage__tournament=event).order_by(*IN_ORDER_OF_PLAY)
    columns = "pk", "group", "status", "sitting__table", "seats__player", "seats__player__absence__until"
    found: dict[int, Candidate] = {}
    away, playing = set(), Match.Status.PLAYING.value
    seats = matches.annotate(is_ahead=Q(sitting__called_at__gt=now)).values_list(*columns, "is_ahead")
    for match, group, status, table, player, back_at, is_ahead in seats:
        if match in found:
            found[match].players.append(player)
        else:
            found[match] = Candidate(match, group, status == playing, table, [player], status, bool(is_ahead))
        if back_at and back_at > now:
            away.add(player)
    return _without_walkovers_ahead(list(found.values()), last_due), away


def _without_walkovers_ahead(candidates: list[Candidate], last_due: Round | None) -> list[Candidate]:
    """One seat of three can be forfeited ahead. That begins the sheet, but the match still waits for its turn."""
    doubtful = {each.match: each for each in candidates if each.is_playing and len(each.players) > 2}
    if not last_due or all(each.table for each in doubtful.values()):
        return candidates
    matches = Match.objects.filter(pk__in=doubtful)
    unplayed = matches.exclude(pk__in=matches.played()).values_list("pk", "group__stage__number", "round")
    not_due = set()
    for match, stage, number in unplayed:
        doubtful[match].is_playing = False
        if (stage, number) > last_due and not doubtful[match].table:
            not_due.add(match)
    return [each for each in candidates if each.match not in not_due]


def _assign(candidates: list[Candidate], tables: int, away: set[int]) -> dict[int, int]:
    """Each match's table. A call stands unless one of its players has gone away or sat down elsewhere."""
    playing = [each for each in candidates if each.is_playing]
    busy: set[Hashable] = away.union(*(each.players for each in playing))
    placed = [each for each in candidates if each.table and each.table <= tables]
    staying = [each for each in placed if each.is_playing]
    staying += scheduler.call((each for each in placed if not each.is_playing), tables, busy)
    assigned = {each.match: each.table for each in staying if each.table}
    free = sorted(set(range(1, tables + 1)).difference(assigned.values()))
    coming = [each for each in playing if each.match not in assigned]
    coming += scheduler.call(candidates, len(free) - len(coming), busy)
    return assigned | {each.match: table for each, table in zip(coming, free, strict=False)}


def _release(leaving: list[Candidate]) -> None:
    """A match that was played keeps the time of its call, from which the pace is learnt. Any other was never called."""
    if played := [each.match for each in leaving if each.status in _WRITTEN_ON]:
        Sitting.objects.filter(match__in=played).update(table=None)
    if withdrawn := [each.match for each in leaving if each.status not in _WRITTEN_ON]:
        Sitting.objects.filter(match__in=withdrawn).delete()


def _call(
    event: Tournament, called: list[Candidate], staying: list[Candidate], tables: dict[int, int], now: datetime
) -> None:
    """Calls for the end of a break follow that end, which comes early if somebody plays or the clock is started."""
    ahead = [each for each in staying if each.is_called_ahead]
    if not called and not ahead:
        return
    is_at_work = bool(staying) and not ahead
    called_at = now if is_at_work else call_time(event, now)
    Sitting.objects.bulk_create(
        [Sitting(match_id=each.match, table=tables[each.match], called_at=called_at) for each in (*called, *ahead)],
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=["table", "called_at"],
    )
