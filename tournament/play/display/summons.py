"""What a player's own page says of their online match: who is waiting for them, and until when."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from tournament.play.models.live import LiveMatch
from tournament.play.models.timekeeping import Timekeeping, instant, moment_at


class Summons(NamedTuple):
    # The other seats that are at the table.
    present: tuple[int, ...]
    # Whoever has not come by then loses.
    due_at: datetime | None


def summons_to(match: int, players: Sequence[int | None], seat: int, now: datetime) -> Summons | None:
    """None unless the match is waiting for its players. It reads no deal."""
    for seated, stored in LiveMatch.objects.filter(match=match).values_list("players", "timing"):
        timing = Timekeeping.read(stored)
        if seated == list(players) and not (timing.is_ticking or timing.paused_at):
            present = [index for index, time in enumerate(timing.seats) if time.is_present(instant(now))]
            due_at = moment_at(timing.due_at) if timing.due_at else None
            return Summons(tuple(index for index in present if index != seat), due_at)
    return None
