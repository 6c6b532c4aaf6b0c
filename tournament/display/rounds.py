"""Where an event has got to: its current round, the rounds that people have sat down to, and the breaks between."""

from datetime import datetime, timedelta

from django.db.models import Max, Q

from scoring.fold import Kind
from scoring.models import Entry
from tournament.models import Clock, Match, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.models.timing import Period
from tournament.planning.scheduler import Round, break_between

AT_A_TABLE = (Match.Status.READY, Match.Status.PLAYING)


def current_round(event: Tournament) -> Round | None:
    """The earliest that is unfinished."""
    unfinished = Match.objects.filter(group__stage__tournament=event, status__in=Match.OPEN)
    return unfinished.order_by("group__stage__number", "round").values_list("group__stage__number", "round").first()


def in_play(event: Tournament) -> MatchQuerySet:
    """The matches that are under way and not over. A walkover for one seat of three is no play."""
    under_way = Match.objects.of(event).filter(status__in=AT_A_TABLE).under_way(event)
    unseated = Q(status=Match.Status.PLAYING, sitting__table=None, was_timed=False)
    return under_way.exclude(unseated & ~Q(pk__in=under_way.played()) & ~Q(pk__in=Match.objects.on_the_clock(event)))


def rounds_played(event: Tournament) -> dict[int, int]:
    """By the stage's number, the latest round that has play on a sheet or has been on the clock."""
    matches = Match.objects.of(event).current()
    played = _latest(matches.filter(Q(pk__in=matches.played()) | Q(was_timed=True)))
    for stage, number in Clock.objects.filter(schedule__tournament=event).values_list("stage__number", "round"):
        played[stage] = max(number, played.get(stage, 0))
    return played


def breaks(event: Tournament) -> dict[Round, int]:
    periods = Period.objects.filter(stage__tournament=event, break_after__gt=0).order_by()
    return {(stage, n): minutes for stage, n, minutes in periods.values_list("stage__number", "round", "break_after")}


def break_ends_at(event: Tournament) -> datetime | None:
    """If a break comes before the current round. It runs from the last result, and is over once anybody plays."""
    if not (planned := breaks(event)) or (current := current_round(event)) is None:
        return None
    if (follows := max((each for each in planned if each < current), default=None)) is None:
        return None
    stage, number = follows
    matches = Match.objects.filter(group__stage__tournament=event)
    later = matches.filter(Q(group__stage__number__gt=stage) | Q(group__stage__number=stage, round__gt=number))
    if later.filter(Q(was_timed=True) | Q(pk__in=Match.objects.on_the_clock(event))).exists():
        return None
    written = Entry.objects.filter(sheet__match__group__stage__tournament=event, replaces=None)
    # A walkover can be entered ahead, so one for a later round does not mean that play has resumed.
    in_order = written.exclude(kind=Kind.FORFEIT, sheet__match__in=later).order_by("-written_at", "-pk")
    last = in_order.values_list("sheet__match__group__stage__number", "sheet__match__round", "written_at").first()
    if last and (minutes := break_between(last[:2], current, planned)):
        return last[2] + timedelta(minutes=minutes)
    return None


def _latest(matches: MatchQuerySet) -> dict[int, int]:
    return dict(matches.order_by().values_list("group__stage__number").annotate(Max("round")))
