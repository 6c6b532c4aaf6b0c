"""What a planner may know about a game: how many hands a match takes. Each game's `pace` module has a `PACE`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any

# Each number of hands with its probability, fewest first.
Odds = tuple[tuple[int, float], ...]


@dataclass(frozen=True)
class Pace:
    # An assumption: nobody has timed it.
    minutes_per_hand: float
    # Both take the game's own match. A hand is whatever the game repeats.
    hands_played: Callable[[Any], int]
    hands_left: Callable[[Any], Odds]
    # The house rule, a whole number from 1, that says how long a match is.
    length_rule: str
    # The house rule that limits a match, in minutes, and its highest value.
    limit_rule: str | None = None
    longest_limit: int = 0
    # Has bots play this many hands, and reports on the figures that `hands_left` rests on.
    measure: Callable[[int, Random], str] | None = None


def pace_for(game: str) -> Pace:
    pace: Pace = import_module(f"games.{game}.pace").PACE
    return pace
