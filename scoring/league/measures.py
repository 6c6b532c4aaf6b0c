"""The tie-breaks that give each player one number."""

from collections.abc import Mapping
from fractions import Fraction

from scoring.league.meeting import K, Outcome
from scoring.league.record import Record


def measure(name: str, player: K, record: Record[K], points: Mapping[K, Fraction]) -> Fraction:
    match name:
        case "difference":
            return record.difference
        case "scored":
            return Fraction(record.scored)
        case "wins":
            return Fraction(record.won)
        case "buchholz":
            return sum(_opponents_points(player, record, points), Fraction(0))
        case "buchholz_cut1":
            each = _opponents_points(player, record, points)
            return sum(each, Fraction(0)) - min(each, default=0)
        case "sonneborn_berger":
            return _sonneborn_berger(player, record, points)
        case _:
            return Fraction(record.tally(name))


def _opponents_points(player: K, record: Record[K], points: Mapping[K, Fraction]) -> list[Fraction]:
    # A bye stands in for an opponent with one's own points.
    return [points[opponent] for each in record.appearances for opponent in each.opponents or [player]]


def _sonneborn_berger(player: K, record: Record[K], points: Mapping[K, Fraction]) -> Fraction:
    beaten, drawn = Fraction(0), Fraction(0)
    for each in record.appearances:
        if each.outcome not in (Outcome.WIN, Outcome.DRAW):
            continue
        if not each.opposing_seats:
            beaten += points[player]
        for seat in each.opposing_seats:
            if each.meeting.places[seat] == 1:
                drawn += points[each.meeting.players[seat]]
            else:
                beaten += points[each.meeting.players[seat]]
    return beaten + drawn / 2
