"""Players that need no person."""

from random import Random

from games.contract import Data
from games.moemoe.match import Match
from games.moemoe.yaku import YAKU


def random_entry(match: Match, random: Random) -> tuple[str, Data]:
    if match.dealer is None:
        return "dealer", {"seat": random.randrange(2)}
    return "hand", {"winner": random.choice([0, 1, None]), "yaku": {random.choice(list(YAKU)): None}}
