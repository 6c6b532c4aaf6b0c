"""How long a match runs. A dealer who wins deals again, so it follows from how often the dealer wins."""

from functools import cache
from math import comb, sqrt
from random import Random

from games.moemoe.bots import greedy, play_hand
from games.moemoe.match import Match
from games.moemoe.rules import LONGEST_TIME_LIMIT, DealerTurn
from games.pace import Odds, Pace

# Between greedy bots on the stand-in deck. `measure_pace` measures it again.
DEALER_WINS = 0.506
NEGLIGIBLE = 1e-6


def hands_left(match: Match) -> Odds:
    if match.last_hand_called or match.is_level:
        return ((1, 1.0),)
    turns = 2 * match.rules.dealer_turns - sum(match.turns_done)
    return ((turns, 1.0),) if match.rules.dealer_turn is DealerTurn.HAND else hands_for(turns)


@cache
def hands_for(turns: int) -> Odds:
    """Each turn as dealer ends on a hand that the dealer does not win: a negative binomial distribution."""
    odds, rest, wins = [], 1.0, 0
    while rest > NEGLIGIBLE:
        chance = comb(turns + wins - 1, wins) * DEALER_WINS**wins * (1 - DEALER_WINS) ** turns
        odds.append((turns + wins, chance))
        rest, wins = rest - chance, wins + 1
    return tuple(odds)


def measure(hands: int, random: Random) -> str:
    share = sum(play_hand((greedy, greedy), random).end.winner == 0 for _ in range(hands)) / hands
    margin = 1.96 * sqrt(share * (1 - share) / hands)
    return f"The dealer won {share:.1%} ± {margin:.1%} of {hands} hands. The planner assumes {DEALER_WINS:.1%}."


PACE = Pace(
    minutes_per_hand=3,
    hands_played=lambda match: match.hands,
    hands_left=hands_left,
    length_rule="dealer_turns",
    limit_rule="time_limit",
    longest_limit=LONGEST_TIME_LIMIT,
    measure=measure,
)
