"""Whether a view that was given out would still be the same, told without making it again."""

from collections.abc import Callable
from math import inf
from uuid import UUID

from django.db import connection

from tournament.models import Match
from tournament.play.models.lookups import PLAYABLE, live_of
from tournament.play.models.timekeeping import NOTE_PRESENCE_EVERY, PRESENT_FOR, Timekeeping, time_now
from tournament.play.services import heartbeat

# A name, a link, a setting or a match's status cannot change without the event's `results_stamp`.
# In SQL, because nearly every poll is this and nothing else.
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


def check_for(match: Match, seat: int | None, viewed_at: int) -> Callable[[], bool]:
    """It fails once the view may differ, and also when looking in would have something to do."""
    live, key = live_of(match), match.pk
    stamps = _as_text([live.stamp if live else None, match.sheet.version, match.group.stage.tournament.results_stamp])
    until = _good_until(match, seat, viewed_at)
    downtime = live.timing["downtime"] if live and live.wakes_at is not None else None

    def is_current() -> bool:
        now = time_now()
        if not viewed_at <= now < until or (downtime is not None and heartbeat.downtime(now) > downtime):
            return False
        with connection.cursor() as cursor:
            cursor.execute(_STAMPS, [key])
            return _as_text(cursor.fetchone() or []) == stamps

    return is_current


def _good_until(match: Match, seat: int | None, now: int) -> float:
    if (live := live_of(match)) is None:
        return inf
    seats = Timekeeping.read(live.timing).seats
    changes: list[float] = [(each.seen_at or 0) + PRESENT_FOR for each in seats if each.is_present(now)]
    if live.wakes_at is not None:
        changes.append(live.wakes_at)
    if seat is not None and match.status in PLAYABLE:
        changes.append((seats[seat].seen_at or 0) + NOTE_PRESENCE_EVERY)
    return min(changes, default=inf)


def _as_text(stamps: list[UUID | str | None]) -> list[str | None]:
    """As SQLite gives them."""
    return [each.hex if isinstance(each, UUID) else each for each in stamps]
