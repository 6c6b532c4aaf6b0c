"""A reader's next view, with as little work as it can take: nearly every poll is one small query and nothing else."""

from copy import copy
from datetime import datetime
from math import inf
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from tournament.models import Match, Seat
from tournament.models.online import LASTING_SETTINGS
from tournament.models.prepared import Blank, PreparedRows
from tournament.play.display.views import Tagged, is_shown_from_live_row, tagged_view
from tournament.play.models.lookups import PLAYABLE, forget_live, live_of, read_live_again
from tournament.play.models.timekeeping import NOTE_PRESENCE_EVERY, PRESENT_FOR, SECOND, Timekeeping, time_now
from tournament.play.services import heartbeat, playing

# On SQLite, `serve` has one worker, which sees every move. What its sweep or another process does shows this late.
_REST_OF_A_LONE_SERVER = 3 * SECOND
# How long a move that another server took may go unseen. A seat is told at once.
_SPECTATORS_REST = 1 * SECOND

_STAGE, _EVENT = "match__group__stage", "match__group__stage__tournament"
# From each seat: all that a view, and the right to see it, depend on beside the live row. The event's stamp would be
# simpler, but then one result would send every table's readers through Django at once.
_FRAME = (
    *("player__id", "player__name", "player__number", "player__link__token", "played_by__name", "played_by__number"),
    *("match__status", "match__sheet__version", f"{_EVENT}__slug", f"{_EVENT}__is_public"),
    *(f"{_STAGE}__{name}" for name in (*LASTING_SETTINGS, "opens_at", "is_paused")),
)
_SEATS = PreparedRows(
    Seat.objects.filter(match=Blank("match")).values_list("match__live__stamp", f"{_EVENT}__results_stamp", *_FRAME)
)


class _Seen(NamedTuple):
    view: Tagged
    stamp: str | None
    # It holds from one moment until another, while the site's downtime is no more than this.
    since: int
    until: float
    downtime: int | None

    def holds_at(self, now: int) -> bool:
        return self.since <= now < self.until and (self.downtime is None or heartbeat.downtime(now) <= self.downtime)


class Poll:
    """One reader of one match, which must be up to date, and is then its own. Several threads may use it at once."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self._match, self._seat = match, seat
        self._frame = [[_comparable(_follow(each, path)) for path in _FRAME] for each in match.seats.all()]
        # A view that is worked out from the sheet also depends on its rules and deck.
        self._results_stamp = None if is_shown_from_live_row(match) else match.group.stage.tournament.results_stamp.hex
        self._seen = self._see(match, time_now())
        # Hundreds of these are kept, and the row is read again whenever it is needed.
        forget_live(match)

    @property
    def view(self) -> Tagged:
        return self._seen.view

    def again(self) -> Tagged | None:
        """The view as it is now. None if more than the live row has changed, or if looking in has something to do."""
        now, seen = time_now(), self._seen
        rows = [[*map(_comparable, row)] for row in _SEATS(match=self._match.pk)]
        if not rows or [row[2:] for row in rows] != self._frame or self._results_stamp not in (None, rows[0][1]):
            return None
        if rows[0][0] != seen.stamp or not seen.holds_at(now):
            read_live_again(match := copy(self._match))
            if not playing.is_up_to_date(match, self._seat, now):
                return None
            self._seen = seen = self._see(match, now)
        return seen.view

    def rest_seconds(self) -> float:
        """How long the latest view may be repeated without a look at the database, if this process writes nothing."""
        if connection.vendor == "sqlite":
            longest = _REST_OF_A_LONE_SERVER
        else:
            longest = _SPECTATORS_REST if self._seat is None else 0
        return min(longest, self._seen.until - time_now()) / SECOND

    def _see(self, match: Match, now: int) -> _Seen:
        view, live = tagged_view(match, self._seat), live_of(match)
        if live is None:
            return _Seen(view, None, now, inf, None)
        timing = Timekeeping.read(live.timing)
        changes: list[float] = [(each.seen_at or 0) + PRESENT_FOR for each in timing.seats if each.is_present(now)]
        if self._seat is not None and match.status in PLAYABLE:
            changes.append((timing.seats[self._seat].seen_at or 0) + NOTE_PRESENCE_EVERY)
        if live.wakes_at is None:
            return _Seen(view, live.stamp.hex, now, min(changes, default=inf), None)
        return _Seen(view, live.stamp.hex, now, min([*changes, live.wakes_at]), timing.downtime)


def _follow(seat: Seat, path: str) -> object:
    found: object = seat
    for name in path.split("__"):
        found = getattr(found, name, None)
    return found


def _comparable(value: object) -> object:
    """As SQLite gives it: a UUID as text, and a time in UTC with no zone."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=None)
    return value.hex if isinstance(value, UUID) else value
