"""How matches are arranged. Plain Python over positions 1..n: nothing here knows a player or the database."""

from collections.abc import Callable
from dataclasses import dataclass

from tournament.formats import knockout, league
from tournament.formats.fixtures import Fixture, Options


@dataclass(frozen=True)
class Format:
    fixtures: Callable[[int, Options], list[Fixture]]
    # Every match needs a winner, and players rank by how far they get, not by points.
    is_bracket: bool = False
    # Everyone is meant to play everyone, so that a cross-table makes sense.
    is_round_robin: bool = False


FORMATS = {
    "league": Format(league.fixtures, is_round_robin=True),
    "knockout": Format(knockout.fixtures, is_bracket=True),
}
