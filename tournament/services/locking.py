"""The event's lock, and what a write carries while it holds it. This knows nothing of what follows from a write."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import F, UUIDField
from django.utils.translation import gettext as _

from tournament.models import Match, Stage, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.models.prepared import Blank, Prepared, PreparedUpdate
from tournament.services.effects import Downstream
from tournament.services.snapshots import Snapshot

# SQLite's writers would otherwise find their turn by sleeping and retrying.
_sqlite_turn = threading.RLock()

_EVENT = Tournament.objects.filter(pk=Blank("event"))
_NEXT_REVISION = {"revision": F("revision") + 1, "stamp": Blank("stamp", UUIDField)}
_LOCK = PreparedUpdate(_EVENT, **_NEXT_REVISION)
_LOCK_IF_UNCHANGED = PreparedUpdate(_EVENT.filter(stamp=Blank("known", UUIDField)), **_NEXT_REVISION)
_READ = Prepared(_EVENT)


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
    # They wrote on a sheet without having seen all that was on it.
    is_behind: bool = False
    # A person, who can be shown a preview. For a program, a match is in play only once it has an entry.
    is_on_page: bool = False
    # The marks of the effects that they were shown before they answered.
    shown: frozenset[str] | None = None

    @property
    def sees_previews(self) -> bool:
        return self.is_on_page or self.downstream is Downstream.PREVIEW

    def without_choices(self) -> "Author":
        """Keeping and replaying are the organiser's to choose."""
        return self if self.downstream is Downstream.PREVIEW else replace(self, downstream=Downstream.GUARD)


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
    # It changed nothing that a group shows, as with a notice, so only the groups whose tables it moves are restamped.
    is_aside: bool = False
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
        return Snapshot.of(self.tournament, self.match.group if self.match else None, self.before)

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


def lock(known: Tournament, by: Author, action: str, is_just_read: bool) -> Write:
    """Updating the event's row is the lock on both databases."""
    stamp = uuid4()
    if is_just_read and _LOCK_IF_UNCHANGED(event=known.pk, known=known.stamp, stamp=stamp):
        current = copy(known)
        current.revision, current.stamp = known.revision + 1, stamp
        return Write(current, by, action, is_uncontested=True)
    if not _LOCK(event=known.pk, stamp=stamp):
        raise Refused(_("This event has been deleted."))
    return Write(_READ(event=known.pk)[0], by, action)
