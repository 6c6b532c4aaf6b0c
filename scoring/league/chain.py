"""Puts players in order. Each step sees only those who are still tied."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from scoring.league.meeting import K
from scoring.league.numbers import Exact
from scoring.league.record import Record
from scoring.league.scheme import Scheme
from scoring.league.table import Separation


@dataclass
class Chain(Generic[K]):
    scheme: Scheme
    points: Mapping[K, Exact]
    values: Mapping[K, Mapping[str, Exact]]
    lots: Sequence[Sequence[K]]
    records: Mapping[K, Record[K]] | None = None  # Without them, head-to-head is skipped.
    separations: list[Separation[K]] = field(default_factory=list, init=False)

    def order(self) -> list[list[K]]:
        """Best first. The players in one inner list are those whom nothing separates."""
        return [tied for level in _levels(self.points) for tied in self._break(level, self.scheme.steps)]

    def _break(self, tied: list[K], steps: Sequence[str]) -> list[list[K]]:
        if len(tied) == 1:
            return [tied]
        if not steps:
            return self._by_lot(tied)
        if steps[0] == "head_to_head":
            parts = self._head_to_head(tied)
        else:
            parts = self._split(steps[0], {player: self.values[player][steps[0]] for player in tied})
        return [smaller for part in parts for smaller in self._break(part, steps[1:])]

    def _head_to_head(self, tied: list[K]) -> list[list[K]]:
        among = self._records_among(tied)
        if among is None:
            return [tied]
        parts = [tied]
        for by, values in (
            ("head_to_head_points", {player: among[player].points for player in tied}),
            ("head_to_head_difference", {player: among[player].difference for player in tied}),
            ("head_to_head_scored", {player: among[player].scored for player in tied}),
        ):
            parts = [smaller for part in parts for smaller in self._split(by, {each: values[each] for each in part})]
        if len(parts) == 1:
            return parts
        return [smaller for part in parts for smaller in self._head_to_head(part)]

    def _records_among(self, tied: list[K]) -> dict[K, Record[K]] | None:
        """None unless every one of them has met every other."""
        if self.records is None or len(tied) == 1:
            return None
        rivals = set(tied)
        if any(len(self.records[player].opponents() & rivals) < len(rivals) - 1 for player in tied):
            return None
        return {player: self.records[player].against(rivals) for player in tied}

    def _by_lot(self, tied: list[K]) -> list[list[K]]:
        rivals = set(tied)
        for lot in self.lots:
            drawn = [player for player in dict.fromkeys(lot) if player in rivals]
            if len(drawn) == len(tied):
                return self._split("lot", {player: position for position, player in enumerate(drawn, 1)})
        return [tied]

    def _split(self, by: str, values: Mapping[K, Exact]) -> list[list[K]]:
        parts = _levels(values, least_first=self.scheme.prefers_less(by))
        if len(parts) > 1:
            standing = tuple((player, values[player]) for part in parts for player in part)
            self.separations.append(Separation(self.points[parts[0][0]], by, standing))
        return parts


def _levels(values: Mapping[K, Exact], *, least_first: bool = False) -> list[list[K]]:
    holders: dict[Exact, list[K]] = defaultdict(list)
    for player, value in values.items():
        holders[value].append(player)
    return [holders[value] for value in sorted(holders, reverse=not least_first)]
