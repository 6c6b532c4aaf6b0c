"""Ratings from places: a Bradley-Terry fit of all results at once, in which older ones weigh less.

A player is any key. Scores are never seen, so a game where low wins, or scores are negative, needs nothing special.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key", bound=Hashable)
Floats = NDArray[np.float64]

AVERAGE = 1500
# Elo's scale: 400 points ahead is odds of ten to one.
POINTS = 400 / math.log(10)
# How far from the average a player is thought to be before their first match, as a standard deviation in points.
SPREAD = 350
# A match weighs half once its players have played this many more.
HALF_LIFE = 120

_PRIOR = (POINTS / SPREAD) ** 2
# Far below the tenth of a point that is shown.
_TOLERANCE = 1e-7
_MOST_STEPS = 100


class Rating(NamedTuple):
    rating: float
    # One standard deviation, taking the opponents' ratings as known.
    uncertainty: float
    played: int


class _Duels(NamedTuple):
    """Every pair who shared a match, in columns."""

    first: NDArray[np.intp]
    second: NDArray[np.intp]
    # The first's share of the win: 1, 0.5 or 0.
    won: Floats
    weight: Floats
    players: int

    def gaps(self, values: Floats) -> Floats:
        return values[self.first] - values[self.second]

    def totals(self, values: Floats, sign: int = -1) -> Floats:
        """For each player, the sum over their duels, times `sign` in those where they are second."""
        firsts, seconds = (np.bincount(side, values, self.players) for side in (self.first, self.second))
        return np.asarray(firsts + sign * seconds, dtype=np.float64)


def rate(matches: Iterable[tuple[Sequence[Key], Sequence[int]]]) -> dict[Key, Rating]:
    """Best first. A match is its players and their places, and the oldest comes first."""
    contested = [(players, places) for players, places in matches if len(players) > 1 and 1 in places]
    played = Counter(player for players, _places in contested for player in players)
    if not played:
        return {}
    strengths, precisions = _fit(_duels(contested, {player: index for index, player in enumerate(played)}))
    ratings = {
        player: Rating(round(AVERAGE + POINTS * strength, 1), round(POINTS / math.sqrt(precision), 1), count)
        for (player, count), strength, precision in zip(
            played.items(), strengths.tolist(), precisions.tolist(), strict=True
        )
    }
    return dict(sorted(ratings.items(), key=lambda item: -item[1].rating))


def _duels(matches: Sequence[tuple[Sequence[Key], Sequence[int]]], indexes: dict[Key, int]) -> _Duels:
    rows = []
    played_since = [0] * len(indexes)
    for players, places in reversed(matches):
        seats = [indexes[player] for player in players]
        age = sum(played_since[seat] for seat in seats) / len(seats)
        # A table's duels share one deal and one piece of luck, so each says less than a match of two.
        weight = 0.5 ** (age / HALF_LIFE) * 2 / len(seats)
        for (one, place), (other, their_place) in combinations(zip(seats, places, strict=True), 2):
            rows.append((one, other, 0.5 if place == their_place else float(place < their_place), weight))
        for seat in seats:
            played_since[seat] += 1
    first, second, won, weights = map(np.array, zip(*rows, strict=True))
    return _Duels(first, second, won, weights, len(indexes))


def _fit(duels: _Duels) -> tuple[Floats, Floats]:
    """The likeliest strengths, by Newton's method, and the precision of each."""
    strengths = np.zeros(duels.players)
    for _ in range(_MOST_STEPS):
        chances = 0.5 + 0.5 * np.tanh(duels.gaps(strengths) / 2)
        slope = duels.totals(duels.weight * (duels.won - chances)) - _PRIOR * strengths
        curvature = duels.weight * chances * (1 - chances)
        precisions = duels.totals(curvature, sign=1) + _PRIOR
        if np.abs(slope).max() < _TOLERANCE:
            break
        step = _newton_step(duels, slope, curvature, precisions)
        # A full step can overshoot while it is long.
        strengths += step / max(1.0, np.abs(step).max())
    return strengths, precisions


def _newton_step(duels: _Duels, slope: Floats, curvature: Floats, precisions: Floats) -> Floats:
    """By conjugate gradients, because the Hessian of many thousand players is too large to write down."""
    step, rest = np.zeros(duels.players), slope.copy()
    direction = rest / precisions
    error = first_error = (rest * direction).sum()
    for _ in range(_MOST_STEPS):
        bent = duels.totals(curvature * duels.gaps(direction)) + _PRIOR * direction
        length = error / (direction * bent).sum()
        step += length * direction
        rest -= length * bent
        last_error, error = error, (rest * rest / precisions).sum()
        if error < first_error * 1e-6:
            break
        direction = rest / precisions + error / last_error * direction
    return step
