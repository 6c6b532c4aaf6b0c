"""The one write path: lock, change, review, call tables, restamp, and add to the history."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, UUIDField

from tournament.display.history import tell
from tournament.models import Change, Group, Tournament
from tournament.models.prepared import Blank, PreparedUpdate, insert_each
from tournament.services.announced import CUTTING_ACTIONS, keep_announced
from tournament.services.effects import Downstream, DownstreamChange
from tournament.services.locking import SYSTEM, Author, Refused, Write, lock, write_transaction
from tournament.services.review import reviewed
from tournament.services.timing.calling import call_matches

__all__ = ["SYSTEM", "Author", "Downstream", "Refused", "Write", "write_transaction", "writing"]

_RESTAMP_RESULTS = PreparedUpdate(Tournament.objects.filter(pk=Blank("event")), results_stamp=F("stamp"))
_RESTAMP_GROUP = PreparedUpdate(Group.objects.filter(pk=Blank("group")), stamp=Blank("stamp", UUIDField))


@contextmanager
def writing(
    tournament: Tournament, by: Author, action: str, *, is_just_read: bool = False, **details: object
) -> Iterator[Write]:
    """Lock the event, and on success add a line to its history. Raises DownstreamChange if the author must look first.

    Read what you mean to change from `write.tournament`, inside the block: anything older may be stale. Afterwards
    `tournament` is brought up to date. A caller who has just read it, and is then done with it, can spare both reads.
    """
    with write_transaction():
        write = lock(tournament, by, action, is_just_read)
        write.note(**details)
        if action in CUTTING_ACTIONS and write.tournament.has_started():
            keep_announced(write.tournament)
        with _naming_the_action(write), reviewed(write):
            yield write
        if write.is_discarded:
            transaction.set_rollback(True)
            return
        _finish(write)
    if not is_just_read:
        tournament.refresh_from_db()


@contextmanager
def _naming_the_action(write: Write) -> Iterator[None]:
    """So that a preview can say what it is a preview of. The outermost write has the last word."""
    try:
        yield
    except DownstreamChange as change:
        change.effects.action = tell(Change(action=write.action, details=write.details), write.tournament)
        raise


def _finish(write: Write) -> None:
    event = write.tournament
    if not write.is_mid_match:
        write.touched |= call_matches(event)
        _RESTAMP_RESULTS(event=event.pk)
    if write.match and len(write.touched) == 1:
        _RESTAMP_GROUP(group=min(write.touched), stamp=event.stamp)
    else:
        groups = Group.objects.filter(stage__tournament=event)
        (groups.filter(pk__in=write.touched) if write.match or write.is_aside else groups).update(stamp=event.stamp)
    change = Change(
        tournament=event,
        revision=event.revision,
        author=write.by.name,
        action=write.action,
        details=write.details,
        match=write.match,
    )
    insert_each([change])
