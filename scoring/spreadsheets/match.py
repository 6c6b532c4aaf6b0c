from dataclasses import dataclass, replace
from typing import Self

from games.result import Ending
from scoring.league import Meeting
from scoring.spreadsheets.scorelines import Scoreline, Scoring


@dataclass(frozen=True)
class Result:
    """One match, as a file tells it."""

    row: int
    group: str
    round: str
    players: tuple[str, ...]
    scores: tuple[int, ...] | None  # None for a match not yet played.
    places: tuple[int, ...] | None  # None unless the file gives them.
    stage: str = ""
    ending: str = ""
    names_winner: bool = False  # The first player is listed as the winner, which can decide between level scores.

    def with_scoreline(self, line: Scoreline | None) -> Self:
        """A mark alone is a result of 0-0."""
        if line is None:
            return self
        scores = line.scores or (0, 0)
        # Places are given only where the scores do not tell them.
        places = line.places if line.is_walkover or (scores[0] == scores[1] and line.places != (1, 1)) else None
        return replace(self, scores=scores, places=places, ending=Ending.FORFEIT if line.is_walkover else self.ending)

    def meeting(self, *, low_wins: bool = False) -> Meeting[str] | None:
        """None until it is played. Where the file gives no places, they follow from the scores."""
        if self.scores is None:
            return None
        return Meeting(self.players, self.scores, self.places or Scoring(low_wins=low_wins).places(self.scores))
