"""A reader's next view, with as little work as it can take: nearly every poll is one small query and nothing else."""

from copy import copy
from math import inf
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from tournament.models import Match
from tournament.play.display.views import Tagged, tagged_view
from tournament.play.models.lookups import PLAYABLE, live_of, read_live_again
from tournament.play.models.timekeeping import NOTE_PRESENCE_EVERY, PRESENT_FOR, Timekeeping, time_now
from tournament.play.services import heartbeat, playing

# A name, a link, a setting or a match's status cannot change without the event's `results_stamp`.
_STAMPS = """
    SELECT live.stamp, sheet.version, event.results_stamp
    FROM tournament_match m
    JOIN scoring_sheet sheet ON sheet.id = m.sheet_id
    JOIN tournament_group g ON g.id = m.group_id
    JOIN tournament_stage stage ON stage.id = g.stage_id
    JOIN tournament_tournament event ON event.id = stage.tournament_id
    LEFT JOIN tournament_livematch live ON live.match_id = m.id
    WHERE m.id = %s
"""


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
    """One reader of one match, which must be up to date. Several threads may use it at once."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self._match, self._seat = match, seat
        self._frame = [match.sheet.version.hex, match.group.stage.tournament.results_stamp.hex]
        self._seen = self._see(match, time_now())

    @property
    def view(self) -> Tagged:
        return self._seen.view

    def again(self) -> Tagged | None:
        """The view as it is now. None if more than the live row has changed, or if looking in has something to do."""
        now, seen = time_now(), self._seen
        with connection.cursor() as cursor:
            cursor.execute(_STAMPS, [self._match.pk])
            # SQLite gives them as text.
            stamps = [each.hex if isinstance(each, UUID) else each for each in cursor.fetchone() or []]
        if stamps[1:] != self._frame:
            return None
        if stamps[0] != seen.stamp or not seen.holds_at(now):
            read_live_again(match := copy(self._match))
            if not playing.is_up_to_date(match, self._seat, now):
                return None
            self._seen = seen = self._see(match, now)
        return seen.view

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
