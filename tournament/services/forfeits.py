"""Walkovers, at the score that the event states."""

from collections.abc import Collection

from games.contract import TableMatch
from games.result import Ending
from scoring import writing as sheets
from scoring.fold import Kind, Line, Reading, not_undone
from scoring.models import Sheet
from tournament.models import Match, Player, Seat, Tournament
from tournament.models.matches import AUTOMATIC


def scores(event: Tournament, sheet: Sheet, absent: Collection[int]) -> list[int]:
    """The margin favours whoever came. Where low is good, that means giving it to the absent."""
    seats = sheet.seats
    if seats > 2 and isinstance(table := sheet.start(), TableMatch):
        return table.walkover_scores(absent)
    if len(absent) == seats:
        return [0] * seats
    low_wins = event.engine.is_low_best(sheet.rules)
    return [event.forfeit_score if (seat in absent) == low_wins else 0 for seat in range(seats)]


def for_absentees(match: Match) -> bool:
    """Forfeit a playable match on behalf of those who have left the event, and say whether anyone had."""
    if match.status not in (Match.Status.READY, Match.Status.PLAYING):
        return False
    gone = Seat.objects.filter(match=match).exclude(player__status=Player.Status.ACTIVE)
    absent = list(gone.values_list("index", flat=True))
    if not absent or _already_absent(match.sheet).issuperset(absent):
        return False
    event = Tournament.objects.get(stages__groups=match.group_id)
    data = {"absent": absent, "scores": scores(event, match.sheet, absent), AUTOMATIC: True}
    sheets.append(match.sheet, sheets.Draft(Kind.FORFEIT, data, match.sheet.version), author="")
    # A walkover sets the players' own entries aside. Where the others play on, those still need their second look.
    if match.sheet.ending == Ending.FORFEIT:
        match.awaits_confirmation = False
    return True


def _already_absent(sheet: Sheet) -> frozenset[int]:
    play = sheet.read().state.match
    return play.absent if isinstance(play, TableMatch) else frozenset()


def for_leavers(match: Match, reading: Reading) -> dict[int, Line]:
    """The walkovers in force that a withdrawal wrote, for somebody who is still gone, by their entries' numbers."""
    gone = {seat.index for seat in match.seats.all() if seat.player and not seat.player.is_active}
    lines = [line for line in reading.lines if AUTOMATIC in line.entry.data and not line.problem] if gone else []
    return {line.entry.number: line for line in lines if gone.intersection(line.entry.data["absent"])}


def would_lift(match: Match, reading: Reading, draft: sheets.Draft) -> bool:
    """Whether this entry would put a leaver back in play, by undoing, replacing or overruling their walkover."""
    if not (walkovers := for_leavers(match, reading)):
        return False
    sheets.require_fresh(match.sheet, draft.follows)
    after = sheets.try_out(match.sheet, draft)[1]
    if not walkovers.keys() <= for_leavers(match, after).keys():
        return True
    has_ended_it = any(line.after.ruling for line in walkovers.values())
    return has_ended_it and after.state.ruling != reading.state.ruling


def take_back(match: Match, player: Player | None = None) -> bool:
    """Undo the sheet's latest entry if it followed from a withdrawal (`player`'s, if given), and say whether it did."""
    entries = not_undone(list(match.sheet.entries.all()))
    if not entries or not entries[-1].data.get(AUTOMATIC):
        return False
    if player and not match.seats.filter(player=player, index__in=entries[-1].data["absent"]).exists():
        return False
    sheets.append(match.sheet, sheets.Draft(Kind.UNDO, {}, match.sheet.version), author="")
    # The entries that the walkover had set aside need their second look again.
    match.awaits_confirmation |= bool(match.reported_from)
    return True
