"""Walkovers, at the score that the event states."""

from collections.abc import Collection

from scoring import writing as sheets
from scoring.fold import Kind, not_undone
from tournament.models import Match, Player, Seat, Tournament

# Marks a forfeit that followed from a withdrawal, and is taken back with it.
AUTOMATIC = "automatic"


def scores(event: Tournament, seats: int, absent: Collection[int]) -> list[int]:
    """The margin favours whoever came. Where low is good, that means giving it to the absent."""
    if len(absent) == seats:
        return [0] * seats
    return [event.forfeit_score if (seat in absent) == event.engine.low_wins else 0 for seat in range(seats)]


def for_absentees(match: Match) -> bool:
    """Forfeit a playable match on behalf of those who have left the event, and say whether anyone had."""
    if match.status not in (Match.Status.READY, Match.Status.PLAYING):
        return False
    gone = Seat.objects.filter(match=match).exclude(player__status=Player.Status.ACTIVE)
    absent = list(gone.values_list("index", flat=True))
    if not absent:
        return False
    event = Tournament.objects.get(stages__groups=match.group_id)
    data = {"absent": absent, "scores": scores(event, match.sheet.seats, absent), AUTOMATIC: True}
    sheets.append(match.sheet, sheets.Draft(Kind.FORFEIT, data, match.sheet.version), author="")
    match.awaits_confirmation = False
    return True


def take_back(match: Match, player: Player | None = None) -> bool:
    """Undo the sheet's latest entry if it followed from a withdrawal (`player`'s, if given), and say whether it did."""
    entries = not_undone(list(match.sheet.entries.all()))
    if not entries or not entries[-1].data.get(AUTOMATIC):
        return False
    if player and not match.seats.filter(player=player, index__in=entries[-1].data["absent"]).exists():
        return False
    sheets.append(match.sheet, sheets.Draft(Kind.UNDO, {}, match.sheet.version), author="")
    return True
