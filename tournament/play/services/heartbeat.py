"""Tells the site's downtime from a player's idleness: a gap between two beats is time in which nobody could move."""

from dataclasses import dataclass

from tournament.play.models.live import Heartbeat
from tournament.play.models.timekeeping import SECOND
from tournament.services.writing import write_transaction

BEAT_EVERY = 2 * SECOND
# A shorter gap is only a busy moment, unless this server has just started.
LONGEST_GAP = 8 * SECOND


@dataclass(frozen=True)
class _Known:
    beat_at: int
    downtime: int


_known: _Known | None = None


def downtime(now: int) -> int:
    """How long the site has been down in all. Asking is a sign of life, so call it outside any transaction of yours."""
    global _known
    known = _known
    if known is None or not 0 <= now - known.beat_at < BEAT_EVERY:
        _known = known = _beat(now, BEAT_EVERY if known is None else LONGEST_GAP)
    return known.downtime


def forget() -> None:
    """Be like a server that has just started."""
    global _known
    _known = None


def _beat(now: int, longest_gap: int) -> _Known:
    with write_transaction():
        row = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"beat_at": now})[0]
        gap = now - row.beat_at
        # A beat from far ahead is from before the machine's clock was put back.
        if gap >= BEAT_EVERY or gap < -LONGEST_GAP:
            row.beat_at, row.downtime = now, row.downtime + (gap if gap > longest_gap else 0)
            row.save()
    return _Known(min(row.beat_at, now), row.downtime)
