"""The one write path."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from tournament.models import Change, Group, Match, Stage, Tournament
from tournament.services.timing.calling import call_matches

# SQLite's writers would otherwise find their turn by sleeping and retrying.
_sqlite_turn = threading.RLock()


class Refused(Exception):
    """The write is not possible. The message is for the user, in their language."""


class Downstream(StrEnum):
    """What to do when a correction changes who plays a later match."""

    # Stop if anybody would lose their seat, so that the writer can look first.
    PREVIEW = "preview"
    # Stop only if play has begun there.
    GUARD = "guard"
    KEEP = "keep"
    REPLAY = "replay"


@dataclass(frozen=True)
class Author:
    name: str
    downstream: Downstream = Downstream.GUARD
    # Neither of these for an organiser.
    is_referee: bool = False
    is_player: bool = False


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

    def stage(self, stage: Stage) -> Stage:
        """As it is now."""
        if found := self.tournament.stages.filter(pk=stage.pk).first():
            return found
        raise Refused(_("This stage has been removed."))

    def note(self, **details: object) -> None:
        self.details |= {name: str(value) for name, value in details.items()}


@contextmanager
def writing(tournament: Tournament, by: Author, action: str, **details: object) -> Iterator[Write]:
    """Lock the event, and on success add a line to its history.

    Read what you mean to change from `write.tournament`, inside the block: anything older may be stale.
    """
    with _sqlite_turn if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        # The update comes first because it is the lock on both databases.
        event = Tournament.objects.filter(pk=tournament.pk)
        if not event.update(revision=F("revision") + 1, stamp=uuid4(), results_stamp=uuid4()):
            raise Refused(_("This event has been deleted."))
        write = Write(event.get(), by, action)
        write.note(**details)
        yield write
        if write.is_discarded:
            transaction.set_rollback(True)
            return
        if write.objection:
            raise write.objection
        _finish(write)
    tournament.refresh_from_db()


def _finish(write: Write) -> None:
    write.touched |= call_matches(write.tournament)
    groups = Group.objects.filter(stage__tournament=write.tournament)
    (groups.filter(pk__in=write.touched) if write.match else groups).update(stamp=write.tournament.stamp)
    Change.objects.create(
        tournament=write.tournament,
        revision=write.tournament.revision,
        author=write.by.name,
        action=write.action,
        details=write.details,
        match=write.match,
    )
