"""A match that is known only by its final scores."""

from collections.abc import Collection

from games.errors import Illegal
from games.ikki.entries import read_score
from games.ikki.row import WORST_SCORE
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


def with_absent_last(places: tuple[int, ...], absent: Collection[int]) -> tuple[int, ...]:
    if any(places[seat] == 1 for seat in absent):
        raise Illegal("absent_winner")
    return places_by([-place - len(places) * (seat in absent) for seat, place in enumerate(places)])


def check_winner(scores: tuple[int, ...], places: tuple[int, ...], games: int) -> None:
    """Refuse totals with which the winner cannot have won enough games."""
    winner = places.index(1)
    if games > 1 and not any(_could_win(scores, places, games, wins) for wins in range(games + 1)):
        raise Illegal("cannot_have_won", score=scores[winner], lowest=min(scores))


def _could_win(scores: tuple[int, ...], places: tuple[int, ...], games: int, wins: int) -> bool:
    """Nobody scores less in a game than its winner, so the winning rows together cannot exceed the lowest total."""
    winner, second = places.index(1), places.index(2)
    # Anyone further down may have won more games and then left the table.
    most_wins = {seat: games - 1 for seat in range(len(scores)) if seat != winner}
    most_wins[second] = wins - (scores[second] < scores[winner])
    others = sorted(row for seat, most in most_wins.items() for row in _lowest_rows(scores[seat], games)[:most])
    if most_wins[second] < 0 or wins + len(others) < games:
        return False
    return sum(_lowest_rows(scores[winner], games)[:wins]) + sum(others[: games - wins]) <= min(scores)


def _lowest_rows(total: int, games: int) -> list[int]:
    """The total split so that as many games as possible score little, lowest first: 50 in three is 0, 10, 40."""
    return [min(WORST_SCORE, max(0, total - WORST_SCORE * worse)) for worse in reversed(range(games))]
