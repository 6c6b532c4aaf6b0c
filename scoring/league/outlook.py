"""What is already certain in a league, whichever way each of the matches left is won, drawn or lost.

Margins have no upper bound, so a tie-break counts only where no margin could overturn it.
It is assumed that every match gets a result, and that nobody withdraws or is penalised.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum, StrEnum
from itertools import chain
from math import inf, lcm
from typing import Generic

from scoring.league.meeting import K, Meeting
from scoring.league.scheme import Scheme
from scoring.league.table import Row

# Ways that the rest could go, times the number of players. Past this, only a last round is looked into.
LARGEST_SEARCH = 60_000
# In players, each of whom is compared with every other.
LARGEST_ROUND = 64


class Verdict(StrEnum):
    THROUGH = "through"
    OUT = "out"
    OPEN = "open"


class Outcome(IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1


# A player's outcomes in their remaining matches, with the opponent of each.
Own = list[tuple[int, Outcome]]
# Those of every player, or of the few that matter.
Future = dict[int, Own]
# Matches still to play, each with the outcomes to try for its first player.
Ways = Sequence[tuple[int, int, Sequence[Outcome]]]

_OPPOSITE = {outcome: Outcome(-outcome) for outcome in Outcome}


class Outlook(Generic[K]):
    def __init__(
        self,
        rows: Sequence[Row[K]],
        played: Sequence[Meeting[K]],
        remaining: Sequence[tuple[K, K]],
        scheme: Scheme,
        *,
        places: int,
        last_hope: int,
        score_decides: bool,
        gone: Collection[K] = (),
    ) -> None:
        """The top `places` go through, and anyone below `last_hope` is out. Those `gone` take no place.

        Where the `score_decides`, the higher one wins and level is a draw. Otherwise every match has a winner.
        """
        self.rows, self.played, self.scheme = rows, played, scheme
        self.places, self.last_hope, self.score_decides = places, last_hope, score_decides
        self.index = {row.player: index for index, row in enumerate(rows)}
        self.contenders = [index for index, row in enumerate(rows) if row.player not in gone]
        self.remaining = [(self.index[a], self.index[b]) for a, b in remaining]
        self.outcomes = list(Outcome) if score_decides else [Outcome.LOSS, Outcome.WIN]
        worth = {Outcome.WIN: scheme.win, Outcome.DRAW: scheme.draw, Outcome.LOSS: scheme.loss}
        # Whole numbers compare far faster than fractions.
        scale = lcm(*(value.denominator for value in [*worth.values(), *(row.points for row in rows)]))
        self._gains = {outcome: int(value * scale) for outcome, value in worth.items()}
        self._so_far = [int(row.points * scale) for row in rows]
        self._gain_range = min(self._gains.values()), max(self._gains.values())
        self._to_play = Counter(chain(*self.remaining))
        self._is_searchable = len(self.outcomes) ** len(remaining) * len(rows) <= LARGEST_SEARCH
        # For each player, the verdict after each outcome of their match in a last round that is too large to search.
        self._last_round: dict[int, dict[Outcome | None, Verdict]] = defaultdict(dict)
        self._verdicts: dict[int, Verdict] = {}
        is_last_round = len({*chain(*remaining)}) == 2 * len(remaining)
        if is_last_round and not self._is_searchable and len(rows) <= LARGEST_ROUND:
            self._search_last_round()

    def verdict(self, player: K) -> Verdict:
        me = self.index[player]
        if not self._is_searchable:
            return _agreed({*self._last_round[me].values()})
        if me not in self._verdicts:
            self._verdicts[me] = self._search(me, self.outcomes)
        return self._verdicts[me]

    def after(self, player: K, outcome: Outcome) -> Verdict:
        """What this outcome of their next match would make certain."""
        me = self.index[player]
        if outcome not in self.outcomes or not any(me in pair for pair in self.remaining):
            return Verdict.OPEN
        return self._search(me, [outcome]) if self._is_searchable else self._last_round[me].get(outcome, Verdict.OPEN)

    def _search(self, me: int, next_match: Sequence[Outcome]) -> Verdict:
        """A verdict holds unless some future contradicts it, and one that does is mostly the first to be tried."""
        if me not in self.contenders:
            return Verdict.OPEN
        mine = [(me, b if a == me else a) for a, b in self.remaining if me in (a, b)]
        matches = [(a, b, self.outcomes) for a, b in mine + [pair for pair in self.remaining if me not in pair]]
        if mine:
            matches[0] = (*mine[0], list(next_match))
        for claim in (Verdict.THROUGH, Verdict.OUT):
            future: Future = {player: [] for player in range(len(self.rows))}
            points = list(self._so_far)
            ends = (self._judge(me, points, future) for _ in self._doubts(me, claim, matches, points, future))
            found = next((verdict for verdict in ends if verdict is not claim), claim)
            if found in (claim, Verdict.OPEN):
                return found
        return Verdict.OPEN

    def _doubts(self, me: int, claim: Verdict, matches: Ways, points: list[int], future: Future) -> Iterator[None]:
        """Plays the matches out in `points` and `future`, pausing at each end. Skips what points alone settle."""
        if not matches:
            yield
            return
        a, b, outcomes = matches[0]
        # My own matches come first: try losing them against "through", and winning them against "out".
        for outcome in outcomes if claim is Verdict.THROUGH else reversed(outcomes):
            sides = ((a, b, outcome), (b, a, _OPPOSITE[outcome]))
            for player, opponent, theirs in sides:
                future[player].append((opponent, theirs))
                points[player] += self._gains[theirs]
            yield from self._doubts(me, claim, matches[1:], points, future)
            for player, _opponent, theirs in sides:
                future[player].pop()
                points[player] -= self._gains[theirs]
            if self._holds_on_points(me, claim, points, future):
                return

    def _holds_on_points(self, me: int, claim: Verdict, points: list[int], future: Future) -> bool:
        """However the matches end that `future` does not have yet."""
        least, most = self._gain_range
        mine, theirs = (least, most) if claim is Verdict.THROUGH else (most, least)
        my_points = points[me] + mine * (self._to_play[me] - len(future[me]))
        gaps = [
            points[other] + theirs * (self._to_play[other] - len(future[other])) - my_points
            for other in self.contenders
            if other != me
        ]
        if claim is Verdict.THROUGH:
            return sum(gap >= 0 for gap in gaps) < self.places
        return sum(gap > 0 for gap in gaps) >= self.last_hope

    def _search_last_round(self) -> None:
        """Nobody has two matches left, so each match's best and worst for a player can be found alone, and added."""
        idle = set(self.contenders).difference(*self.remaining)
        parts: list[list[Future]] = [[{player: []}] for player in idle]
        parts += [[{a: [(b, each)], b: [(a, Outcome(-each))]} for each in self.outcomes] for a, b in self.remaining]
        scored = [[(way, self._points_in(way)) for way in part] for part in parts]
        for me in self.contenders:
            [mine] = [part for part in scored if me in part[0][0]]
            for way, points in mine:
                surely = maybe = 0
                for part in scored:
                    ways = [(way, points)] if part is mine else part
                    counts = [self._ahead(me, way[me], points[me], *each) for each in ways]
                    surely += min(counts)[0]
                    maybe += max([perhaps for _sure, perhaps in counts])
                self._last_round[me][way[me][0][1] if way[me] else None] = self._with_ahead(surely, maybe)

    def _points_in(self, way: Future) -> dict[int, int]:
        return {player: self._points(player, own) for player, own in way.items() if player in self.contenders}

    def _ahead(self, me: int, mine: Own, my_points: int, way: Future, points: dict[int, int]) -> tuple[int, int]:
        """How many of these players are surely ahead of me, and how many may be."""
        surely = maybe = 0
        for other, theirs in points.items():
            if theirs > my_points:
                surely, maybe = surely + 1, maybe + 1
            elif theirs == my_points and other != me:
                lead = self._lead(me, other, way | {me: mine}, only_two=False)
                surely, maybe = surely + (lead is Outcome.LOSS), maybe + (lead is not Outcome.WIN)
        return surely, maybe

    def _with_ahead(self, surely: int, maybe: int) -> Verdict:
        if maybe < self.places:
            return Verdict.THROUGH
        return Verdict.OUT if surely >= self.last_hope else Verdict.OPEN

    def _points(self, player: int, own: Own) -> int:
        return self._so_far[player] + sum(self._gains[outcome] for _, outcome in own)

    def _judge(self, me: int, points: list[int], future: Future) -> Verdict:
        above = sum(points[other] > points[me] for other in self.contenders)
        only_two = points.count(points[me]) == 2
        level = [other for other in self.contenders if other != me and points[other] == points[me]]
        leads = [self._lead(me, other, future, only_two) for other in level]
        return self._with_ahead(above + leads.count(Outcome.LOSS), above + len(leads) - leads.count(Outcome.WIN))

    def _lead(self, me: int, other: int, future: Future, only_two: bool) -> Outcome | None:
        """Whether I am sure to be ahead of, or behind, somebody on the same points."""
        for name in self.scheme.tiebreaks:
            if name == "head_to_head":
                return self._head_to_head(me, other, future) if only_two else None
            my_least, my_most = self._bounds(name, me, future)
            least, most = self._bounds(name, other, future)
            if my_least > most or my_most < least:
                return Outcome.WIN if my_least > most else Outcome.LOSS
            if not my_least == my_most == least == most:
                return None
        return None

    def _bounds(self, name: str, player: int, future: Future) -> tuple[float, float]:
        row, outcomes = self.rows[player], [outcome for _, outcome in future[player]]
        if name == "wins":
            return (wins := row.won + outcomes.count(Outcome.WIN)), wins
        if outcomes and self.scheme.bye_margin is None:
            # A narrow win lowers the average, and with it the worth of an earlier bye.
            return -inf, inf
        if name == "difference" and (self.score_decides or not outcomes):
            # A walkover can be won by nothing, so a win is sure only not to lower it.
            now = float(row.difference)
            return -inf if Outcome.LOSS in outcomes else now, inf if Outcome.WIN in outcomes else now
        if name == "scored" and not self.scheme.low_wins and not (outcomes and self.scheme.has_negative_scores):
            return float(row.scored), inf if outcomes else float(row.scored)
        return -inf, inf

    def _head_to_head(self, me: int, other: int, future: Future) -> Outcome | None:
        mine, theirs = self.rows[me].player, self.rows[other].player
        balance: int = sum(outcome for opponent, outcome in future[me] if opponent == other)
        for meeting in self.played:
            if {mine, theirs} == set(meeting.players):
                place = dict(zip(meeting.players, meeting.places, strict=True))
                balance += (place[mine] == 1) - (place[theirs] == 1)
        return None if balance == 0 else Outcome.WIN if balance > 0 else Outcome.LOSS


def _agreed(verdicts: set[Verdict]) -> Verdict:
    return next(iter(verdicts)) if len(verdicts) == 1 else Verdict.OPEN
