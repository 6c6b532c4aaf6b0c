"""The one write path."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field, replace
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from scoring.fold import Kind
from tournament.models import Change, Group, Match, Stage, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.services.comparison import Comparison
from tournament.services.effects import Downstream as Downstream
from tournament.services.effects import DownstreamChange
from tournament.services.snapshots import Snapshot
from tournament.services.timing.calling import call_matches

# Every other write is compared before and after. These move nobody, or call `Write.watch` when they might.
_UNWATCHED = (
    *("entry", "result_confirmed", "event_", "rules_", "equipment_", "organisers_", "groups_renamed", "draw_"),
    *("signed_up", "signup_", "checked_", "all_checked_in", "link_", "reseating_seen", "round_paired"),
    *("hall_", "timetable_", "started_late", "match_moved", "player_away", "player_back", "clock_"),
)

# SQLite's writers would otherwise find their turn by sleeping and retrying.
_sqlite_turn = threading.RLock()
_outer_write: ContextVar["Write | None"] = ContextVar("outer_write", default=None)


class Refused(Exception):
    """The write is not possible. The message is for the user, in their language."""


@dataclass(frozen=True)
class Author:
    name: str
    downstream: Downstream = Downstream.GUARD
    # Neither of these for an organiser.
    is_referee: bool = False
    is_player: bool = False
    # Tells one referee's or player's phone from another, whatever name it gives.
    phone: str = ""
    # A person, who can be shown a preview. For a program, a match is in play only once it has an entry.
    is_on_page: bool = False
    # The marks of the effects that they were shown before they answered.
    shown: frozenset[str] | None = None

    @property
    def sees_previews(self) -> bool:
        return self.is_on_page or self.downstream is Downstream.PREVIEW


SYSTEM = Author("")


@dataclass
class Write:
    tournament: Tournament
    by: Author
    action: str
    details: dict[str, str] = field(default_factory=dict)
    # Set by a write that concerns one match, so that only the groups it touches are rendered again.
    match: Match | None = None
    touched: set[int] = field(default_factory=set)
    is_discarded: bool = False
    # Raised at the end, in place of saving.
    objection: Exception | None = None
    # It changed a running score and nothing else, so no table is called and most pages stay as they are.
    is_mid_match: bool = False
    # Nothing has been written to the event since the caller read it, so what they read after that is current too.
    is_uncontested: bool = False
    before: Snapshot | None = None
    # It would leave a match under way alone, if its author answered KEEP.
    can_keep: bool = False
    # It takes back earlier answers of KEEP.
    frees_kept: bool = False

    def stage(self, stage: Stage) -> Stage:
        """As it is now."""
        if found := self.tournament.stages.filter(pk=stage.pk).first():
            return found
        raise Refused(_("This stage has been removed."))

    def note(self, **details: object) -> None:
        self.details |= {name: str(value) for name, value in details.items()}

    def watch(self) -> Snapshot:
        """Compare the event as it is now with what the write leaves. Only the first call counts."""
        self.before = self.before or self.snapshot()
        return self.before

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.tournament, self.match.group if self.match else None)

    def spared(self, matches: MatchQuerySet) -> set[int]:
        """Those of these matches to leave alone: the ones under way, once the author has chosen to keep them."""
        if not self.by.sees_previews:
            return set()
        under_way = self.watch().under_way.intersection(matches.values_list("pk", flat=True))
        self.can_keep |= bool(under_way)
        return under_way if self.by.downstream is Downstream.KEEP else set()


@contextmanager
def write_transaction() -> Iterator[None]:
    with _sqlite_turn if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def writing(
    tournament: Tournament, by: Author, action: str, *, is_just_read: bool = False, **details: object
) -> Iterator[Write]:
    """Lock the event, and on success add a line to its history. Raises DownstreamChange if the author must look first.

    Read what you mean to change from `write.tournament`, inside the block: anything older may be stale. Afterwards
    `tournament` is brought up to date. A caller who has just read it, and is then done with it, can spare both reads.
    """
    with write_transaction():
        write = _lock(tournament, by, action, is_just_read)
        write.note(**details)
        with _reviewed(write):
            yield write
        if write.is_discarded:
            transaction.set_rollback(True)
            return
        _finish(write)
    if not is_just_read:
        tournament.refresh_from_db()


def _lock(known: Tournament, by: Author, action: str, is_just_read: bool) -> Write:
    """Updating the event's row is the lock on both databases."""
    events, stamp = Tournament.objects, uuid4()
    if is_just_read and events.filter(pk=known.pk, stamp=known.stamp).update(revision=known.revision + 1, stamp=stamp):
        current = copy(known)
        current.revision, current.stamp = known.revision + 1, stamp
        return Write(current, by, action, is_uncontested=True)
    if not events.filter(pk=known.pk).update(revision=F("revision") + 1, stamp=stamp):
        raise Refused(_("This event has been deleted."))
    return Write(events.get(pk=known.pk), by, action)


@contextmanager
def _reviewed(write: Write) -> Iterator[None]:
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
    if (removed := comparison.removed()) and comparison.before.has_fixed_draw:
        event = write.tournament
        event.removals.create(revision=event.revision, first_match=min(removed), last_match=max(removed))


def _finish(write: Write) -> None:
    event = write.tournament
    if not write.is_mid_match:
        write.touched |= call_matches(event)
        Tournament.objects.filter(pk=event.pk).update(results_stamp=event.stamp)
    groups = (
        Group.objects.filter(pk__in=write.touched) if write.match else Group.objects.filter(stage__tournament=event)
    )
    groups.update(stamp=event.stamp)
    Change.objects.create(
        tournament=event,
        revision=event.revision,
        author=write.by.name,
        action=write.action,
        details=write.details,
        match=write.match,
    )
