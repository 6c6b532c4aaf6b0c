"""What a planner may know about a game: how many hands a match takes. Each game's `pace` module has a `PACE`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any

# Each number of hands with its probability, fewest first.
Odds = tuple[tuple[float, float], ...]
# A match with no hands counts as about one. The spread is an assumption too.
WHOLE_MATCH: Odds = ((0.7, 0.15), (0.85, 0.2), (1, 0.3), (1.15, 0.2), (1.3, 0.15))


@dataclass(frozen=True)
class Pace:
    # An assumption: nobody has timed it.
    minutes_per_hand: float
    # Both take the game's own match. A hand is whatever the game repeats.
    hands_played: Callable[[Any], int] = lambda match: 0
    hands_left: Callable[[Any], Odds] = lambda match: WHOLE_MATCH
    # The house rule, a whole number from 1, that says how long a match is.
    length_rule: str = ""
    # The house rule that limits a match, in minutes, and its highest value.
    limit_rule: str | None = None
    longest_limit: int = 0
    # Has bots play this many hands, and reports on the figures that `hands_left` rests on.
    measure: Callable[[int, Random], str] | None = None

    @property
    def has_hands(self) -> bool:
        return bool(self.length_rule)


def pace_for(game: str) -> Pace:
    pace: Pace = import_module(f"games.{game}.pace").PACE
    return pace
