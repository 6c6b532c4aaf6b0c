from dataclasses import dataclass

from games.errors import Malformed
from scoring.league.numbers import Exact

TIEBREAKS = (
    "difference",
    "scored",
    "wins",
    "head_to_head",
    "buchholz",
    "buchholz_cut1",
    "sonneborn_berger",
    "opponents_match_win",
)


@dataclass(frozen=True)
class Scheme:
    """What a result is worth, and the chain of tie-breaks that follows points."""

    win: Exact = 3
    draw: Exact = 1
    loss: Exact = 0
    tiebreaks: tuple[str, ...] = ("difference",)
    low_wins: bool = False
    tallies: tuple[str, ...] = ()
    # Everyone plays one match together, so its places come before any tie-break.
    is_one_table: bool = False
    has_negative_scores: bool = False
    # What a bye is won by. None gives it the player's own average scores, for and against.
    bye_margin: int | None = 0
    # The points for a round that a player asked to miss.
    sit_out: Exact = 0

    def __post_init__(self) -> None:
        known = (*TIEBREAKS, *self.tallies)
        for name in self.tiebreaks:
            if name not in known:
                raise Malformed("unknown_tiebreak", name=name, known=known)

    @property
    def steps(self) -> tuple[str, ...]:
        return ("place", *self.tiebreaks) if self.is_one_table else self.tiebreaks

    @property
    def numeric_tiebreaks(self) -> tuple[str, ...]:
        """Those that give each player one number, whoever else is tied."""
        return tuple(name for name in self.steps if name != "head_to_head")

    def prefers_less(self, measure: str) -> bool:
        return measure in ("lot", "place") or (self.low_wins and measure in ("scored", "head_to_head_scored"))
