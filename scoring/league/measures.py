"""The tie-breaks that give each player one number."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from scoring.league.meeting import K, Outcome
from scoring.league.numbers import Exact, exact, ratio
from scoring.league.record import Record


def measure(
    name: str, player: K, record: Record[K], points: Mapping[K, Exact], records: Mapping[K, Record[K]] = {}
) -> Exact:
    """Only `opponents_match_win` needs everybody's `records`."""
    match name:
        case "difference":
            return record.difference
        case "scored":
            return record.scored
        case "wins":
            return record.won
        case "place":
            return sum(each.meeting.places[each.seat] for each in record.appearances)
        case "buchholz":
            return sum(_opponents_points(player, record, points))
        case "buchholz_cut1":
            each = _opponents_points(player, record, points)
            return sum(each) - min(each, default=0)
        case "sonneborn_berger":
            return _sonneborn_berger(player, record, points)
        case "opponents_match_win":
            met = [opponent for each in record.appearances for opponent in each.opponents]
            return ratio(sum(_match_win(points[each], records[each].most_points) for each in met), len(met) or 1)
        case _:
            return record.tally(name)


def _opponents_points(player: K, record: Record[K], points: Mapping[K, Exact]) -> list[Exact]:
    # A bye, or a round sat out, stands in for an opponent with one's own points.
    met = [points[opponent] for each in record.appearances for opponent in each.opponents or [player]]
    return met + [points[player]] * record.sat_out


@lru_cache(maxsize=1024)
def _match_win(points: Exact, most: Exact) -> Exact:
    """As a percentage, and at least a third."""
    return max(exact(Fraction(100 * points, most)) if most > 0 else 0, Fraction(100, 3))


def _sonneborn_berger(player: K, record: Record[K], points: Mapping[K, Exact]) -> Exact:
    beaten: Exact = 0
    drawn: Exact = 0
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
    return beaten + ratio(drawn, 2)
