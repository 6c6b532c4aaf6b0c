"""A table of two to six, placed by its scores."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from games.contract import Data
from games.errors import Illegal, Malformed
from games.reading import only_keys
from games.result import Ending, Result, places_by

LOW_WINS = "low_wins"


@dataclass(frozen=True)
class Match:
    # Room for a mahjong table's totals.
    score_range: ClassVar[range] = range(-999_999, 1_000_000)

    low_wins: bool
    needs_winner: bool
    scores: tuple[int, ...]
    absent: frozenset[int] = frozenset()
    # Empty until the scores are in.
    places: tuple[int, ...] = ()

    @property
    def is_level(self) -> bool:
        return self.needs_winner and self.places.count(1) > 1

    @property
    def result(self) -> Result | None:
        return Result(self.places, self.scores) if self.places and not self.is_level else None

    def with_totals(self, scores: tuple[int, ...], places: tuple[int, ...] | None) -> Self:
        """Places may part equal scores, as the game's own tie-break does, and nothing else."""
        present = [score for seat, score in enumerate(scores) if seat not in self.absent]
        # An empty chair's 0 could be the best score at the table.
        worst = max(present) if self.low_wins else min(present)
        scores = tuple(worst if seat in self.absent else score for seat, score in enumerate(scores))
        placed = self.placed(scores, [-place for place in places or [0] * len(scores)])
        if places and placed != places:
            raise Illegal("places_contradict_scores")
        return replace(self, scores=scores, places=placed)

    def placed(self, scores: Sequence[int], tiebreak: Sequence[int]) -> tuple[int, ...]:
        """The absent come last. Between equal scores, the higher `tiebreak` is ahead."""
        sign = -1 if self.low_wins else 1
        merits = [
            (False, 0, 0) if seat in self.absent else (True, sign * score, tiebreak[seat])
            for seat, score in enumerate(scores)
        ]
        return places_by([sorted(merits).index(merit) for merit in merits])

    def without(self, absent: Collection[int]) -> Self:
        if self.result:
            raise Illegal("match_over")
        match = replace(self, absent=self.absent | frozenset(absent))
        return match.with_totals(self.scores, None) if self.places else match

    def walkover_scores(self, absent: Collection[int]) -> list[int]:
        return [0] * len(self.scores)

    def decided_for(self, winner: int) -> Result:
        if self.places[winner] != 1:
            raise Illegal("not_among_level")
        places = self.placed(self.scores, [(seat == winner) - place for seat, place in enumerate(self.places)])
        return Result(places, self.scores, Ending.DECISION)


def read_rules(data: Data) -> dict[str, Any]:
    only_keys(data, "rules", [LOW_WINS])
    low_wins = data.get(LOW_WINS, False)
    if not isinstance(low_wins, bool):
        raise Malformed("not_an_option", name=LOW_WINS, value=str(low_wins)[:40], options="true, false")
    return {LOW_WINS: low_wins}


def start(rules: Data, seats: int, needs_winner: bool, equipment: Data) -> Match:
    return Match(read_rules(rules)[LOW_WINS], needs_winner, scores=(0,) * seats)
