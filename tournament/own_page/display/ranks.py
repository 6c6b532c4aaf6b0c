"""A player's rank, why it is so, and what they need. A group is ranked once for all its players."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from scoring.league import Exact, Row, Separation, plain_number
from scoring.league.outlook import Verdict
from tournament.display import tiebreaks
from tournament.display.notes import LARGEST_TIE_EXPLAINED
from tournament.display.prospects import Prospects
from tournament.models import Group, Match
from tournament.standings import Standing, standings_of

# In a larger group results come faster than it can be ranked, and each one moves nearly everybody.
LARGE_GROUP = 128
LARGE_GROUP_REST_SECONDS = 20


class Rank(NamedTuple):
    group: str
    # None until the group has a result.
    rank: int | None
    among: int
    points: int | float
    record: tuple[int, int, int]
    difference: str
    reasons: tuple[str, ...]
    needs: tuple[str, ...]
    is_through: bool
    is_out: bool


class Ranking:
    """One group, in one language. It reads everything at once, and words a player's part when that is asked for."""

    def __init__(self, group: Group) -> None:
        [standing] = standings_of([group], is_for_display=True)
        prospects, stage = Prospects(standing), group.stage
        self.name, self.event, self.table = str(group), stage.tournament, standing.table
        self.players, self.lots, self.adjustments = standing.players, standing.lots, standing.adjustments
        self.has_results, self.is_complete = bool(standing.meetings), standing.is_complete
        self.is_last, self.has_wildcards = standing.next_stage is None, bool(stage.wildcards)
        self.places = 1 if self.is_last else stage.advance
        self.contenders = [row for row in self.table.rows if row.player not in standing.departed]
        self.verdicts = {row.player: prospects.verdict(row.player) for row in self.contenders}
        self.last_round_needs = prospects.needs_by_player()
        self.rows = {row.player: row for row in self.table.rows}
        self.sharing = Counter(row.rank for row in self.table.rows)
        self.separations: dict[int, list[tuple[Separation[int], Exact]]] = defaultdict(list)
        for separation in self.table.separations:
            for player, value in separation.standing:
                self.separations[player].append((separation, value))
        self.due = {} if stage.shape.is_paired_by_round else _due_matches(standing)
        self._worded: dict[int, Rank] = {}
        # What the ranking before this one told each player, and until when on the monotonic clock it may stand.
        self._earlier: dict[int, tuple[Rank, float]] = {}

    def take_over_from(self, earlier: "Ranking", seconds: float) -> None:
        """One player after another, or every page would be rendered at once. Whoever has a new result is first."""
        now = time.monotonic()
        told = {player: rank for player, (rank, _until) in earlier._earlier.items()} | earlier._worded
        for turn, (player, rank) in enumerate(told.items()):
            row = self.rows.get(player)
            if row and (rank.points, rank.record) == (plain_number(row.points), (row.won, row.drawn, row.lost)):
                self._earlier[player] = rank, now + seconds * turn / len(told)

    def of(self, player: int) -> Rank | None:
        if (earlier := self._earlier.get(player)) and time.monotonic() < earlier[1]:
            return earlier[0]
        if player in self.rows and player not in self._worded:
            self._worded[player] = self._word(self.rows[player])
        return self._worded.get(player)

    def _word(self, row: Row[int]) -> Rank:
        return Rank(
            group=self.name,
            rank=row.rank if self.has_results else None,
            among=len(self.rows),
            points=plain_number(row.points),
            record=(row.won, row.drawn, row.lost),
            difference=tiebreaks.signed(row.difference),
            reasons=tuple(self._reasons(row)) if self.has_results else (),
            needs=tuple(self._needs(row)) if row.player in self.verdicts else (),
            is_through=self.verdicts.get(row.player) is Verdict.THROUGH,
            is_out=self.verdicts.get(row.player) is Verdict.OUT and self.is_complete,
        )

    def _reasons(self, row: Row[int]) -> Iterator[str]:
        for each in self.adjustments:
            if each.player_id == row.player:
                values = {"name": each.player, "points": f"{each.points.normalize():+f}", "reason": each.reason}
                yield _("%(name)s has %(points)s points: %(reason)s") % values
        for separation, value in self.separations.get(row.player, ()):
            yield from self._tiebreak(separation, value)
        if others := self.sharing[row.rank] - 1:
            yield ngettext(
                "You share this rank with %(count)d other player.",
                "You share this rank with %(count)d other players.",
                others,
            ) % {"count": others}

    def _tiebreak(self, separation: Separation[int], value: Exact) -> Iterator[str]:
        if len(separation.standing) <= LARGEST_TIE_EXPLAINED or separation.by == "lot":
            table = replace(self.table, separations=(separation,))
            yield from tiebreaks.explanations(table, self.players, self.lots, self.event)
            return
        yield _("%(count)d players are level on %(points)s points, and ranked on %(by)s. Yours is %(value)s.") % {
            "count": len(separation.standing),
            "points": plain_number(separation.points),
            "by": tiebreaks.name_of(separation.by, self.event),
            "value": plain_number(value),
        }

    def _needs(self, row: Row[int]) -> Iterator[str]:
        verdict = self.verdicts[row.player]
        if verdict is not Verdict.OPEN:
            yield _("You are through.") if verdict is Verdict.THROUGH else _("You can no longer go through.")
        elif self.is_complete:
            yield from () if self.is_last else [_("Who goes through is still to be settled.")]
        else:
            yield self._goal()
            if need := self.last_round_needs.get(row.player) or (self.has_results and self._distance(row)):
                yield need

    def _goal(self) -> str:
        if self.is_last:
            return _("The aim is first place.")
        if self.has_wildcards:
            return _("The top %(count)d and the best runners-up go through.") % {"count": self.places}
        return ngettext("First place goes through.", "The top %(count)d go through.", self.places) % {
            "count": self.places
        }

    def _distance(self, row: Row[int]) -> str:
        if len(self.contenders) <= self.places or row.rank < self.contenders[self.places].rank:
            return _("As things stand, you are there.")
        if gap := self.contenders[self.places - 1].points - row.points:
            return _("Points behind No. %(rank)d: %(gap)s.") % {"rank": self.places, "gap": plain_number(gap)}
        return _("You have as many points as No. %(rank)d, so the tie-breaks count.") % {"rank": self.places}


def _due_matches(standing: Standing) -> dict[int, int]:
    """The match that each player is in, or else their first to play. A league's are all ready from the start."""
    unfinished = [match for match in standing.matches if match.status in Match.OPEN]
    due: dict[int, int] = {}
    for match in sorted(unfinished, key=lambda match: match.status == Match.Status.READY):
        for player in match.players:
            due.setdefault(player, match.pk)
    return due


@dataclass
class _Shelf:
    ranking: Ranking | None = None
    stamp: object = None
    # On the monotonic clock.
    rests_until: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=1024)
def _shelf(event: object, group: int, language: str) -> _Shelf:
    return _Shelf()


def ranking_of(event: object, group: int, stamp: object) -> Ranking | None:
    """As of `stamp`, but a large group's may be older: it rests, and nobody waits while one thread renews it."""
    shelf = _shelf(event, group, get_language())
    is_current = shelf.stamp == stamp or time.monotonic() < shelf.rests_until
    if is_current or not shelf.lock.acquire(blocking=not shelf.rests_until):
        return shelf.ranking
    try:
        if shelf.stamp != stamp:
            found = Group.objects.select_related("stage__tournament").filter(pk=group).first()
            ranking = Ranking(found) if found else None
            is_large = ranking is not None and len(ranking.players) > LARGE_GROUP
            if ranking and shelf.ranking and is_large:
                ranking.take_over_from(shelf.ranking, LARGE_GROUP_REST_SECONDS)
            shelf.ranking, shelf.stamp = ranking, stamp
            shelf.rests_until = time.monotonic() + LARGE_GROUP_REST_SECONDS if is_large else 0
        return shelf.ranking
    finally:
        shelf.lock.release()
