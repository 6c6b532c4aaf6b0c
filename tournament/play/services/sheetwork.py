"""What the site writes on a live match's sheet. All of it needs the event's lock."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from scoring.fold import Kind, State
from scoring.models import Sheet
from scoring.wording import listed
from scoring.writing import Draft
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, lookups
from tournament.services import results
from tournament.services.writing import Author, Downstream, writing

# Nobody could answer a question about matches further on, so whoever has begun one stays in it.
SITE = Author("", Downstream.KEEP)


class NeedsLock(Exception):
    """The step has to write on the sheet. Nothing has been saved: take the event's lock, and do it again."""


class Sheetwork:
    def __init__(self, match: Match, has_lock: bool) -> None:
        self._match = match
        self._has_lock = has_lock
        self.has_written = False

    @cached_property
    def shown(self) -> SheetDisplay:
        return SheetDisplay(self._match, lookups.entries_of(self._match))

    @property
    def match(self) -> Match:
        """With its status and sheet as this step has left them."""
        return self.shown.match if self.has_written else self._match

    @property
    def state(self) -> State:
        return self.shown.state

    def require_lock(self) -> None:
        if not self._has_lock:
            raise NeedsLock

    def enter(self, kind: str, data: dict[str, Any]) -> int:
        """Gives the entry's number."""
        self.require_lock()
        self.shown = results.record_on(self.shown, Draft(kind, data, self.match.sheet.version), SITE)
        self.has_written = True
        return len(self.shown.entries)

    def forfeit(self, seats: Collection[int], action: str) -> None:
        """The action says why, in the event's history."""
        self._note(action, names=listed([self.match.names[seat] for seat in seats]))
        self.enter(Kind.FORFEIT.value, {"absent": sorted(seats)})

    def begin(self) -> None:
        """A sheet has begun once its cards are dealt, though it has no entry until they are played out."""
        self.require_lock()
        match, sheet = self.match, self.match.sheet
        if not sheet.is_begun:
            sheet.is_begun, sheet.equipment = True, match.group.stage.tournament.equipment
            Sheet.objects.filter(pk=sheet.pk).update(is_begun=True, equipment=sheet.equipment)
            match.status = Match.Status.PLAYING
            Match.objects.filter(pk=match.pk).update(status=match.status)
            self.shown = SheetDisplay(match, self.shown.entries)
        self._note("play_dealt")

    def _note(self, action: str, **details: object) -> None:
        self.require_lock()
        match = self.match
        with writing(match.group.stage.tournament, SITE, action, players=match) as write:
            write.note(**details)
            write.match = match
            write.touched.add(match.group_id)
        self.has_written = True
