"""Which online matches are to be played now, and so who can be kept waiting."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from tournament.display.rounds import break_ends_at
from tournament.models import Absence, Match, Seat, Stage
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import PLAYABLE, players_of
from tournament.play.models.timekeeping import Timekeeping


def is_open(stage: Stage) -> bool:
    """Cards may be dealt."""
    return stage.opens_at is None or stage.opens_at <= timezone.now()


def is_running(stage: Stage) -> bool:
    """Players are expected, so that one who stays away can lose by it. Nobody does while an event is being set up."""
    if stage.opens_at:
        return is_open(stage)
    if (starts_at := _announced_start(stage)) and starts_at > timezone.now():
        return False
    return stage.is_begun() or _follows_on_from(stage) is not None


def was_opened(stage: Stage) -> bool:
    """By the organiser, and not merely by two players who began early."""
    if stage.opens_at:
        return is_open(stage)
    before = _follows_on_from(stage)
    return before is not None and was_opened(before) and stage.is_begun()


def _follows_on_from(stage: Stage) -> Stage | None:
    before = stage.neighbour(-1)
    return before if before and before.online and before.days_per_round <= stage.days_per_round else None


def _announced_start(stage: Stage) -> datetime | None:
    event = stage.tournament
    planned = event.schedule.play_starts_at if hasattr(event, "schedule") else None
    return planned or event.starts_at


def is_in_open_round(match: Match) -> bool:
    """A league's matches are all ready from the start, but a round's days begin when the rounds before it are over."""
    earlier = Match.objects.open().filter(group=match.group_id, round__lt=match.round)
    return not earlier.exists()


def waits_at_empty_tables(stage: Stage, number: int) -> bool:
    """A match of this round can be lost by all of its players.

    Several empty tables and no other mean that the event has stopped, and must not play itself out in walkovers.
    Nor must an imported or restored copy, at which nobody has sat down.
    """
    event, matches = stage.tournament, Match.objects.filter(group__stage=stage, round=number)
    return (
        was_opened(stage)
        and LiveMatch.objects.filter(match__group__stage__tournament=event).exists()
        and (matches.under_way(event).exists() or matches.filter(status__in=PLAYABLE).count() == 1)
    )


def is_kept_waiting(match: Match, present: Collection[int], absent: Collection[int], now: int) -> bool:
    """Somebody has sat down to their next match, and none of the missing players has a good reason."""
    players, event = players_of(match), match.group.stage.tournament
    waiting, missing = {players[seat] for seat in present}, {players[seat] for seat in absent}
    elsewhere = Seat.objects.filter(player__in=waiting | missing, match__status__in=PLAYABLE).exclude(match=match)
    columns = "match__group__stage__number", "match__round", "match__group__stage__online", "match__live__timing"
    for player, index, stage, number, is_online, timing in elsewhere.values_list("player", "index", *columns):
        is_earlier = (stage, number) < (match.group.stage.number, match.round)
        if is_earlier:
            waiting.discard(player)
        if player in missing and _is_busy(timing and Timekeeping.read(timing), index, is_earlier, is_online, now):
            return False
    return bool(waiting) and (break_ends_at(event) or timezone.now()) <= timezone.now()


def back_at(match: Match, absent: Collection[int]) -> datetime | None:
    """When the last of these seats' players is due back, if any is marked as away."""
    away = Absence.objects.filter(player__in=[players_of(match)[seat] for seat in absent])
    return max(away.values_list("until", flat=True), default=None)


def _is_busy(timing: Timekeeping | None, seat: int, is_earlier: bool, is_online: bool, now: int) -> bool:
    """At another of their matches. Sitting at a later one is no excuse, and one wait must not lose them two."""
    if timing is None:
        return is_earlier and not is_online
    is_wanted_there = timing.seats[seat].is_present(now) or bool(timing.due_at or timing.paused_at)
    return timing.is_ticking or (is_earlier and is_wanted_there)
