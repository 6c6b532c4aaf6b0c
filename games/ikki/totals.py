"""A match that is known only by its final scores."""

from games.errors import Illegal
from games.ikki.entries import read_score
from games.result import places_by


def final_places(scores: tuple[int, ...], places: tuple[int, ...] | None, games: int) -> tuple[int, ...]:
    """The places as given, if the scores allow them; otherwise from the scores, if those can tell the winner."""
    for score in scores:
        read_score(score, games)
    if places is None:
        if games > 1:
            raise Illegal("most_games_wins")
        if scores.count(min(scores)) > 1:
            raise Illegal("tie_is_replayed")
        return places_by([-score for score in scores])
    if places.count(1) > 1:
        raise Illegal("one_winner")
    if games == 1 and _contradict(scores, places):
        raise Illegal("places_contradict_scores")
    return places


def _contradict(scores: tuple[int, ...], places: tuple[int, ...]) -> bool:
    seats = list(zip(scores, places, strict=True))
    return any(score > other and place < behind for score, place in seats for other, behind in seats)
