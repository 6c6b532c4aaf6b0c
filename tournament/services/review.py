"""Before a write is saved: stop it if a person has yet to see its effects, or flag them if nobody will."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from scoring.fold import Kind
from tournament.models import CalledOff, Match
from tournament.services.comparison import Comparison
from tournament.services.effects import Downstream, DownstreamChange
from tournament.services.locking import Write

# Actions that start with one of these move nobody, or call `Write.watch` when they might. All others are watched.
_UNWATCHED = (
    "report_",
    *("entry", "result_confirmed", "event_", "rules_", "equipment_", "organisers_", "groups_renamed", "draw_"),
    *("signed_up", "signup_", "checked_", "all_checked_in", "link_", "reseating_seen", "round_paired"),
    *("hall_", "timetable_", "started_late", "match_moved", "player_away", "player_back", "clock_", "play_"),
    "people_",
    *("notice_", "help_", "result_agreed", "result_disputed"),
)

_outer_write: ContextVar[Write | None] = ContextVar("outer_write", default=None)


@contextmanager
def reviewed(write: Write) -> Iterator[None]:
    """A write inside another of the same event is part of it, and the two are reviewed as one."""
    outer = _outer_write.get()
    if outer and outer.tournament.pk == write.tournament.pk:
        write.before = outer.before
        yield
        outer.can_keep |= write.can_keep
        outer.objection = outer.objection or write.objection
        return
    if not write.action.startswith(_UNWATCHED):
        write.watch()
    token = _outer_write.set(write)
    try:
        yield
    finally:
        _outer_write.reset(token)
    if write.is_discarded:
        return
    if write.before:
        _review(write, Comparison(write.before, write.snapshot()))
    if write.objection:
        raise write.objection


def _review(write: Write, comparison: Comparison) -> None:
    by = write.by
    if by.sees_previews:
        can_keep = write.can_keep and by.downstream is not Downstream.KEEP
        effects = comparison.effects(can_keep, is_undo=write.details.get("kind") == Kind.UNDO)
        is_beyond_them = bool(effects.played) and (by.is_referee or by.is_player)
        if is_beyond_them or effects.need_an_answer(by.downstream, by.shown):
            raise DownstreamChange(effects)
    elif isinstance(write.objection, DownstreamChange):
        raise DownstreamChange(replace(comparison.effects(can_keep=True), played=write.objection.effects.played))
    else:
        # Nobody was shown this, so the desk and the sheet must say it.
        for pk, players in comparison.reseated_in_play().items():
            Match.objects.filter(pk=pk).update(reseated_from=players)
        CalledOff.objects.bulk_create(
            CalledOff(tournament=write.tournament, match_key=pk, players=players)
            for pk, players in comparison.called_off_in_play().items()
        )
    if (removed := comparison.removed()) and comparison.before.has_fixed_draw:
        event = write.tournament
        event.removals.create(revision=event.revision, first_match=min(removed), last_match=max(removed))
