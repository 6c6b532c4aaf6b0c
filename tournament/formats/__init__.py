"""How matches are arranged. Plain Python over positions 1..n: nothing here knows a player or the database."""

from collections.abc import Callable
from dataclasses import dataclass

from tournament.formats import double_elimination, knockout, league, swiss, tables
from tournament.formats.fixtures import Fixture, Options, Position


@dataclass(frozen=True)
class Format:
    fixtures: Callable[[int, Options], list[Fixture]]
    # Every match needs a winner, and players rank by how far they get, not by points.
    is_bracket: bool = False
    # Everyone is meant to play everyone, so that a cross-table makes sense.
    is_round_robin: bool = False
    # Each round is paired from the results so far.
    is_paired_by_round: bool = False
    # A match may seat more than two.
    has_tables: bool = False

    @property
    def takes_added_matches(self) -> bool:
        return self.is_round_robin or self.is_paired_by_round


def _table_fixtures(size: int, options: Options) -> list[Fixture]:
    rounds = tables.seat_rounds(range(1, size + 1), options.seats, options.rounds)
    if options.version > 1:
        rounds = tables.with_first_seats_shared(rounds)
    return [Fixture(number, tuple(map(Position, table))) for number, each in enumerate(rounds, 1) for table in each]


FORMATS = {
    "league": Format(league.fixtures, is_round_robin=True),
    "knockout": Format(knockout.fixtures, is_bracket=True),
    "double_elimination": Format(double_elimination.fixtures, is_bracket=True),
    "swiss": Format(swiss.fixtures, is_paired_by_round=True),
    "tables": Format(_table_fixtures, has_tables=True),
}
