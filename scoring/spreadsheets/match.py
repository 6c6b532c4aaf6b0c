from dataclasses import dataclass

from scoring.league import Meeting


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

    def meeting(self, *, low_wins: bool = False) -> Meeting[str] | None:
        """None until it is played. Where the file gives no places, they follow from the scores."""
        if self.scores is None:
            return None
        best_first = sorted(self.scores, reverse=not low_wins)
        places = self.places or tuple(best_first.index(score) + 1 for score in self.scores)
        return Meeting(self.players, self.scores, places)
