"""How long a match runs. Its "hand" is one game, with any replay counted in the minutes that a game takes."""

from games.ikki.match import Match
from games.ikki.rules import LONGEST_TIME_LIMIT
from games.pace import Odds, Pace


def games_left(match: Match) -> Odds:
    return ((max(1, match.rules.games - match.games), 1.0),)


PACE = Pace(
    minutes_per_hand=2,
    hands_played=lambda match: match.games,
    hands_left=games_left,
    length_rule="games",
    limit_rule="time_limit",
    longest_limit=LONGEST_TIME_LIMIT,
)
