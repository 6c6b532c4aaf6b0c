"""The organiser's say in online matches: starting, pausing, more time, and who loses one that cannot go on."""

from collections.abc import Collection
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.fold import Kind
from scoring.wording import listed
from scoring.writing import Draft
from tournament.models import Match, Stage
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import PLAYABLE, online_match
from tournament.play.models.timekeeping import MINUTE
from tournament.play.services import playing, switching
from tournament.play.services.steward import Steward
from tournament.services import results
from tournament.services.writing import Author, Refused, Write, write_transaction, writing


def start_stage(stage: Stage, by: Author) -> None:
    """From now on cards are dealt, and players who do not come can lose by it."""
    with write_transaction():
        with writing(stage.tournament, by, "play_started", stage=stage) as write:
            stage = _online(write, stage)
            write.is_discarded = stage.opens_at is not None and stage.opens_at <= timezone.now()
            stage.opens_at = timezone.now()
            stage.save(update_fields=["opens_at"])
            switching.follow_settings(stage, {"opens_at"})
        _step_live_matches(stage)


def pause_stage(stage: Stage, by: Author, is_paused: bool) -> None:
    with write_transaction():
        with writing(stage.tournament, by, "play_paused" if is_paused else "play_resumed", what=stage) as write:
            stage = _online(write, stage)
            write.is_discarded = stage.is_paused == is_paused
            stage.is_paused = is_paused
            stage.save(update_fields=["is_paused"])
        _step_live_matches(stage)


def pause_match(match: Match, by: Author, is_paused: bool) -> None:
    def act(steward: Steward) -> None:
        if steward.live.is_paused != is_paused:
            _note(steward, by, "play_paused" if is_paused else "play_resumed", what=steward.match)
            steward.live.is_paused = is_paused
            steward.follow_pause()

    playing.step_with_lock(match, act)


def add_time(match: Match, by: Author, seats: Collection[int], minutes: int) -> None:
    """To these players' clocks, or while players gather, to the wait for them."""

    def act(steward: Steward) -> None:
        timing, time = steward.timing, minutes * MINUTE
        if timing.due_at or timing.is_overdue:
            timing.due_at, timing.is_overdue = (timing.due_at or timing.paused_at or steward.now) + time, False
        elif steward.live.began_at:
            for seat in seats:
                timing.seats[seat].add(time, steward.now)
        else:
            raise Refused(_("No clock is running in this match yet, so there is nothing to add time to."))
        _note(steward, by, "clock_extended", players=listed([match.names[seat] for seat in seats]), minutes=minutes)

    playing.step_with_lock(match, act)


def rule_against(match: Match, by: Author, seats: Collection[int], seen: UUID) -> None:
    """They lose this match as a walkover. `seen` is the version of the sheet that the organiser was looking at."""
    with write_transaction():
        results.record(match, Draft(Kind.FORFEIT.value, {"absent": sorted(seats)}, seen), by)
        playing.step_with_lock(match, lambda steward: None)


def _note(steward: Steward, by: Author, action: str, **details: object) -> None:
    if not steward.is_playable:
        raise Refused(_("This match is not being played, so nothing was done."))
    with writing(steward.stage.tournament, by, action) as write:
        write.note(**details)
        write.match = steward.match


def _online(write: Write, stage: Stage) -> Stage:
    if not (stage := write.stage(stage)).online:
        raise Refused(_("“%s” is no longer played on the site.") % stage)
    return stage


def _step_live_matches(stage: Stage) -> None:
    rows = LiveMatch.objects.filter(match__group__stage=stage, match__status__in=PLAYABLE)
    for match in filter(None, map(online_match, rows.values_list("match", flat=True))):
        playing.step_with_lock(match, lambda steward: None)
