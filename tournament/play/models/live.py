import threading
from uuid import UUID, uuid4

from django.db import models

from games.bout import Bout
from tournament.models.matches import Match

# Reading a bout plays its deal through again, and each move is followed by several views of it. A bout is immutable,
# and a stamp is never used twice, so each match's latest is kept with its stamp. Older ones would slow the collector.
_MOST_BOUTS = 512
_bouts: dict[int, tuple[UUID, Bout]] = {}
_keeping = threading.Lock()


class LiveMatch(models.Model):
    """A match as it stands on the site, between the entries of its sheet. Private: it holds the deal.

    It is changed only by compare-and-swap on its stamp, so a move does not need the event's lock.
    """

    match = models.OneToOneField(Match, models.CASCADE, related_name="live")
    stamp = models.UUIDField(default=uuid4)
    # Their keys by seat, and the sheet's version, when it was last brought up to date.
    players = models.JSONField(default=list)
    follows = models.UUIDField(null=True)
    # A `games.bout.Bout`, and a `Timekeeping`.
    bout = models.JSONField()
    timing = models.JSONField()
    # When its first cards were dealt.
    began_at = models.DateTimeField(null=True)
    is_paused = models.BooleanField(default=False)
    # An unfinished deal was thrown away, and the one that replaces it is not over yet.
    is_dealt_again = models.BooleanField(default=False)
    # The number on the sheet of the finished deal that is still on the table.
    entry = models.PositiveIntegerField(null=True)
    # Its next deadline, as `Timekeeping` counts time.
    wakes_at = models.BigIntegerField(null=True, db_index=True)

    def __str__(self) -> str:
        return str(self.match)

    def read_bout(self) -> Bout:
        kept = _bouts.get(self.match_id)
        return kept[1] if kept and kept[0] == self.stamp else self._keep(Bout.read(self.bout))

    def restamp(self, bout: Bout) -> None:
        """For a row that has been changed, and now holds this bout."""
        self.stamp = uuid4()
        self._keep(bout)

    def _keep(self, bout: Bout) -> Bout:
        with _keeping:
            _bouts.pop(self.match_id, None)
            _bouts[self.match_id] = self.stamp, bout
            if len(_bouts) > _MOST_BOUTS:
                del _bouts[next(iter(_bouts))]
        return bout


class Heartbeat(models.Model):
    """One row, which every running server keeps fresh. A gap in it is downtime, and not players' idleness."""

    # Both as `Timekeeping` counts time.
    beat_at = models.BigIntegerField()
    downtime = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.beat_at)
