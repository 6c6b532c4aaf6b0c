"""Players that need no person."""

from random import Random
from typing import Any

from games.contract import Data
from games.ikki.match import Match
from games.ikki.row import ATHLETES, Side


def random_entry(match: Match, random: Random) -> tuple[str, Data]:
    may_stake = match.rules.allows_hyper and not match.tied

    def deal() -> dict[str, Any]:
        play = {"row": random.sample(ATHLETES, len(ATHLETES)), "side": random.choice(list(Side)).value}
        return play | ({"hyper": random.random() < 0.5} if may_stake else {})

    return "rows", {"plays": [deal() if seat in match.due else None for seat in match.seats]}
