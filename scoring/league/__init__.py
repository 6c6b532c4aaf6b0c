"""League tables and tie-breaks in exact arithmetic. Players are opaque keys: nothing here reads a name or an id."""

from scoring.league.meeting import Meeting
from scoring.league.numbers import Exact, exact, plain_number, ratio
from scoring.league.ranking import rank, rank_across
from scoring.league.scheme import TIEBREAKS, Scheme
from scoring.league.table import Row, Separation, Table

__all__ = [
    "TIEBREAKS",
    "Exact",
    "Meeting",
    "Row",
    "Scheme",
    "Separation",
    "Table",
    "exact",
    "plain_number",
    "rank",
    "rank_across",
    "ratio",
]
