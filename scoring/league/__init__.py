"""League tables and tie-breaks in exact arithmetic. Players are opaque keys: nothing here reads a name or an id."""

from scoring.league.meeting import Meeting
from scoring.league.ranking import rank, rank_across
from scoring.league.scheme import TIEBREAKS, Scheme
from scoring.league.table import Row, Separation, Table, plain_number

__all__ = ["TIEBREAKS", "Meeting", "Row", "Scheme", "Separation", "Table", "plain_number", "rank", "rank_across"]
