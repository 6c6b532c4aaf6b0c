"""What is already certain in a league, found by trying every win, draw and loss in the matches left.

Margins have no upper bound, so a tie-break counts only where no margin could overturn it.
It is assumed that every match gets a result, and that nobody withdraws or is penalised.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum, StrEnum
from itertools import chain, product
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
        # For each player, what has been seen after each outcome of their first remaining match.
        self._seen: list[dict[Outcome | None, set[Verdict]]] = [{} for _ in rows]
        if len(self.outcomes) ** len(remaining) * len(rows) <= LARGEST_SEARCH:
            self._search()
        elif len(rows) <= LARGEST_ROUND and len({*chain(*remaining)}) == 2 * len(remaining):
            self._search_last_round()

    def verdict(self, player: K) -> Verdict:
        return _agreed(set().union(*self._seen[self.index[player]].values()))

    def after(self, player: K, outcome: Outcome) -> Verdict:
        """What this outcome of their next match would make certain."""
        return _agreed(self._seen[self.index[player]].get(outcome, set()))

    def _search(self) -> None:
        for future in self._futures():
            points = [self._points(player, own) for player, own in future.items()]
            for me in self.contenders:
                seen = self._seen[me].setdefault(future[me][0][1] if future[me] else None, set())
                if len(seen) < 2 and Verdict.OPEN not in seen:
                    seen.add(self._judge(me, points, future))

    def _search_last_round(self) -> None:
        """Nobody has two matches left, so each match's best and worst for a player can be found alone, and added."""
        idle = set(self.contenders).difference(*self.remaining)
        parts: list[list[Future]] = [[{player: []}] for player in idle]
        parts += [[{a: [(b, each)], b: [(a, Outcome(-each))]} for each in self.outcomes] for a, b in self.remaining]
        for me in self.contenders:
            [mine] = [part for part in parts if me in part[0]]
            for way in mine:
                counts = [
                    [self._ahead(me, way[me], each) for each in ([way] if part is mine else part)] for part in parts
                ]
                surely = sum(min(sure for sure, _maybe in each) for each in counts)
                maybe = sum(max(maybe for _sure, maybe in each) for each in counts)
                self._seen[me][way[me][0][1] if way[me] else None] = {self._with_ahead(surely, maybe)}

    def _ahead(self, me: int, mine: Own, way: Future) -> tuple[int, int]:
        """How many of these players are surely ahead of me, and how many may be."""
        leads = []
        for other in (way.keys() & self.contenders) - {me}:
            gap = self._points(me, mine) - self._points(other, way[other])
            by_points = Outcome.WIN if gap > 0 else Outcome.LOSS
            leads.append(by_points if gap else self._lead(me, other, way | {me: mine}, only_two=False))
        return leads.count(Outcome.LOSS), len(leads) - leads.count(Outcome.WIN)

    def _with_ahead(self, surely: int, maybe: int) -> Verdict:
        if maybe < self.places:
            return Verdict.THROUGH
        return Verdict.OUT if surely >= self.last_hope else Verdict.OPEN

    def _points(self, player: int, own: Own) -> int:
        return self._so_far[player] + sum(self._gains[outcome] for _, outcome in own)

    def _futures(self) -> Iterator[Future]:
        for outcomes in product(self.outcomes, repeat=len(self.remaining)):
            future: Future = {player: [] for player in range(len(self.rows))}
            for (a, b), outcome in zip(self.remaining, outcomes, strict=True):
                future[a].append((b, outcome))
                future[b].append((a, Outcome(-outcome)))
            yield future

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
        if name == "difference" and (self.score_decides or not outcomes):
            # A walkover can be won by nothing, so a win is sure only not to lower it.
            now = float(row.difference)
            return -inf if Outcome.LOSS in outcomes else now, inf if Outcome.WIN in outcomes else now
        if name == "scored" and not self.scheme.low_wins:
            return row.scored, inf if outcomes else row.scored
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
