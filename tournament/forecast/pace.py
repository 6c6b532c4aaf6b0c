"""How long a hand takes today, learnt from when the entries were written."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from math import inf

from django.db.models import Max

from games.pace import pace_for
from games.result import Ending
from scoring.models import Entry
from tournament.display.rounds import current_round
from tournament.display.timing import sitting_of
from tournament.models import LiveMatch, Match
from tournament.models.timing import Schedule
from tournament.planning.programme import time_limit
from tournament.planning.scheduler import THE_END, Round

MINUTE = timedelta(minutes=1)
LATEST_SHEETS = 30
# The assumption counts as this many hands, so that one quick hand does not swing the forecast.
ASSUMPTION_WEIGHS = 6
# In minutes. Quicker was copied in from paper, and slower had a pause in it.
QUICKEST_HAND, SLOWEST_HAND = 0.25, 20

# Hands, and the minutes that they took.
Timing = tuple[float, float]


@dataclass(frozen=True)
class Tempo:
    minutes_per_hand: float
    hands_timed: int = 0


def tempo(schedule: Schedule) -> Tempo:
    event = schedule.tournament
    assumed = schedule.minutes_per_hand or pace_for(event.game).minutes_per_hand
    at_tables = Match.objects.of(event).filter(sheet__is_begun=True, group__stage__online=False)
    begun = at_tables.select_related("sheet", "sitting", "group__stage")
    latest = begun.alias(last=Max("sheet__entries__written_at")).order_by("-last").prefetch_related("sheet__entries")
    current = current_round(event) or THE_END
    timings = [_hand_by_hand(match) or _as_a_whole(match, schedule, current) for match in latest[:LATEST_SHEETS]]
    quickest, slowest = (QUICKEST_HAND, SLOWEST_HAND) if event.scorer.has_hands else (assumed / 10, assumed * 5)
    usable = [each for each in timings if each and quickest <= each[1] / each[0] <= slowest]
    return _learnt(assumed, usable)


def online_tempo(schedule: Schedule) -> Tempo:
    """Of hands on the site, where nobody shuffles or counts, and no hand is too quick to believe."""
    event = schedule.tournament
    dealt = LiveMatch.objects.filter(match__group__stage__tournament=event).exclude(began_at=None).order_by("-began_at")
    began = dict(dealt.values_list("match__sheet", "began_at")[:LATEST_SHEETS])
    ends = Entry.objects.filter(sheet__in=began, data__has_key="seed", replaces=None).order_by("sheet", "number")
    timings: list[Timing] = []
    for sheet, heading, written_at in ends.values_list("sheet", "heading", "written_at"):
        minutes, began[sheet] = (written_at - (began[sheet] or written_at)) / MINUTE, written_at
        if 0 <= minutes <= SLOWEST_HAND:
            # A replay is part of its game.
            timings.append((not heading.startswith("replay"), minutes))
    return _learnt(schedule.minutes_per_hand or pace_for(event.game).minutes_per_hand, timings)


def _learnt(assumed: float, timings: list[Timing]) -> Tempo:
    hands, minutes = sum(each[0] for each in timings), sum(each[1] for each in timings)
    learnt = (assumed * ASSUMPTION_WEIGHS + minutes) / (ASSUMPTION_WEIGHS + hands)
    return Tempo(max(0.01, round(learnt, 2)) if hands else assumed, round(hands))


def seated_at(match: Match, schedule: Schedule) -> datetime | None:
    """When its players should have begun. The first matches are called long before the event starts."""
    sitting = sitting_of(match)
    if sitting.called_at is None or (sitting.table is None and not match.sheet.is_begun):
        return None
    ready_at = sitting.called_at + schedule.changeover * MINUTE
    return max(ready_at, schedule.play_starts_at or ready_at)


def _hand_by_hand(match: Match) -> Timing | None:
    gaps = [gap for gap in _gaps(match) if gap <= SLOWEST_HAND]
    return (len(gaps), sum(gaps)) if gaps else None


def _gaps(match: Match) -> Iterator[float]:
    """The minutes before each hand. A correction says nothing about when its hand was played."""
    played = pace_for(match.sheet.game).hands_played
    written = {entry.number: entry.written_at for entry in match.sheet.entries.all() if entry.replaces is None}
    lines = match.sheet.read().lines
    marks = [*lines[:1], *(line for line in lines[1:] if played(line.after.match) > played(line.before.match))]
    for earlier, later in pairwise(line.entry.number for line in marks):
        if earlier in written and later in written:
            yield (written[later] - written[earlier]) / MINUTE


def _as_a_whole(match: Match, schedule: Schedule, current: Round) -> Timing | None:
    """A sheet with only its final score: from the call to the result, over the usual number of hands."""
    # The first results of a round are its short matches, which would make the pace look quick.
    if (match.group.stage.number, match.round) >= current:
        return None
    sheet, since = match.sheet, seated_at(match, schedule)
    if since is None or sheet.ending != Ending.PLAYED or time_limit(sheet.game, sheet.rules) < inf:
        return None
    hands = sum(count * chance for count, chance in pace_for(sheet.game).hands_left(sheet.start()))
    return hands, (sheet.entries.all()[0].written_at - since) / MINUTE
