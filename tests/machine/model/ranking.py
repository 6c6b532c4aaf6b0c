"""Standings and placings, afresh from the sheets. A win is 3 points and a draw 1, and difference breaks ties."""

from collections import Counter
from fractions import Fraction
from itertools import groupby

from tests.machine.model.events import BRACKETS, OPEN
from tests.machine.model.games import Result

COLUMNS = ("played", "won", "drawn", "lost", "for", "against", "difference", "points")
BYE = Result((0,), (1,))


class Table:
    def __init__(self, group, event, low_wins):
        self.group, self.low_wins = group, low_wins
        self.disqualified = set(event.players("disqualified"))
        self.rows = {player: Counter() for player in group.players if player not in group.annulled}
        for match in group.matches:
            if (result := self._result(match)) and group.annulled.isdisjoint(match.players):
                self._count(match, result)
        for player, points in group.penalties:
            if player in self.rows:
                self.rows[player]["points"] += points

    def _result(self, match):
        if match.status == "bye" and self.group.format == "swiss":
            return BYE
        return match.sheet.result if match.status == "finished" else None

    def _count(self, match, result):
        for seat, player in enumerate(filter(None, match.players)):
            own, place = result.scores[seat], result.places[seat]
            against = Fraction(sum(result.scores) - own, len(result.scores) - 1 or 1)
            outcome = "lost" if place > 1 else "won" if result.places.count(1) == 1 else "drawn"
            self.rows.get(player, Counter()).update(
                {
                    "played": 1,
                    outcome: 1,
                    "for": own,
                    "against": against,
                    "difference": against - own if self.low_wins else own - against,
                    "points": {"won": 3, "drawn": 1, "lost": 0}[outcome],
                    "princesses": 0 if result is BYE else match.sheet.state.princesses[seat],
                    "place": place,
                }
            )

    def standings(self):
        columns = (*COLUMNS, "princesses") if self.low_wins else COLUMNS
        tiers = self.earned() if self.group.format in BRACKETS else self._tiers(self.rows, self._by_points)
        ranks, last = _ranks(tiers), 1 + sum(map(len, tiers))
        return {
            player: {"rank": ranks.get(player, last), **{each: float(round(row[each], 2)) for each in columns}}
            for player, row in self.rows.items()
        }

    def earned(self):
        """Those with a claim to a place, best first. Leaving after one's last match costs nothing."""
        out = self.disqualified & self.group.left
        if self.group.advance:
            out |= set(filter(self._left_early, self.group.left))
        if self.group.format not in BRACKETS:
            return self._tiers(self.rows, self._by_points, out)
        furthest = max(map(self._by_progress, self.rows), default=None)
        gone = {each for each in self.group.left - self.group.left_as_winner if self._by_progress(each) == furthest}
        return self._tiers(self.rows, self._by_progress, out | {each for each in gone if not self._won_last(each)})

    def placed_ranks(self):
        """Nobody moves up past one who went home, except to take a title that they may not have."""
        merit = self._by_progress if self.group.format in BRACKETS else self._by_points
        ranks = {}
        for tier in self._tiers(self.rows, merit, self.disqualified & self.group.left):
            first, stayed = len(ranks) + 1, self._by_lot([each for each in tier if each not in self.group.left])
            ranks |= dict.fromkeys(tier, first) | {each: first + n for n, part in enumerate(stayed) for each in part}
        if self.group.advance or self.group.format not in BRACKETS:
            return ranks
        earned = self.earned()
        return {player: 1 if player in earned[0] else max(rank, 2) for player, rank in ranks.items() if earned}

    def without_a_place(self):
        return set(filter(self._left_early, self.group.left)) if self.group.stage == 1 and self.group.advance else set()

    def qualifiers(self):
        present = [[player for player in tier if player not in self.group.left] for tier in self.earned()]
        ranks = _ranks(part for tier in present for part in self._by_lot(tier))
        return {player for player, rank in ranks.items() if rank <= self.group.advance}

    def _tiers(self, players, merit, out=()):
        ranked = sorted((player for player in players if player not in out), key=merit, reverse=True)
        return [part for _, tier in groupby(ranked, merit) for part in self._by_lot(list(tier))]

    def _by_lot(self, tier):
        order = next((lot for lot in self.group.lots if set(tier) <= set(lot)), None)
        return [[player] for player in order if player in tier] if order else [tier] if tier else []

    def _by_points(self, player):
        row, is_one_table = self.rows[player], self.group.format == "tables" and len(self.group.matches) == 1
        return row["points"], -row["place"] * is_one_table, row["difference"]

    def _by_progress(self, player):
        """The last round reached, the third-place match, a win in that round, and last whether anybody turned up."""
        theirs = self._matches_of(player)
        main = [match for match in theirs if match.part != "third_place"]
        if not main:
            return 0, False, False, True
        bronze = any(self._went_on(player, match) for match in theirs if match.part == "third_place")
        result = self._result(main[-1])
        return main[-1].round, bronze, self._went_on(player, main[-1]), not result or 1 in result.places

    def _matches_of(self, player):
        return [match for match in self.group.matches if player in match.players]

    def _won(self, player, match):
        result = self._result(match)
        return bool(result) and result.places[match.players.index(player)] == 1

    def _went_on(self, player, match):
        return match.status == "bye" or self._won(player, match)

    def _won_last(self, player):
        """A bye is no way to the title for one who has gone home."""
        needed = [match for match in self._matches_of(player) if match.part != "reset" or self._result(match)]
        return bool(needed) and self._won(player, needed[-1])

    def _left_early(self, player):
        theirs = self._matches_of(player)
        if self.group.format in ("swiss", "tables"):
            last = max((match.round for match in self.group.matches), default=0)
            is_to_pair = last < self.group.rounds and len(self.group.players) - len(self.group.left) > 1
            if is_to_pair or all(match.round < last for match in theirs):
                return True
        return any(_is_forfeited_by(player, match) or match.status in OPEN for match in theirs)


def _is_forfeited_by(player, match):
    seat = match.players.index(player)
    return any(entry.is_automatic and seat in entry.value for entry in match.sheet.lines)


def _ranks(tiers):
    ranks = {}
    for tier in tiers:
        ranks |= dict.fromkeys(tier, len(ranks) + 1)
    return ranks


def standings(tables):
    return {
        (table.group.stage, table.group.name, player): row
        for table in tables
        for player, row in table.standings().items()
    }


def placings(tables, event):
    """Those who reached a later stage come first, and equal ranks in different groups share a place."""
    merits = {}
    for table in tables:
        merits |= {player: (table.group.stage, -rank) for player, rank in table.placed_ranks().items()}
    merits = {player: merit for player, merit in merits.items() if event.statuses[player] != "disqualified"}
    places = {player: 1 + sum(other > merit for other in merits.values()) for player, merit in merits.items()}
    empty = dict.fromkeys(player for table in tables for player in table.without_a_place())
    return dict.fromkeys(event.statuses) | places | empty
