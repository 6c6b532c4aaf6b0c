"""Any other game, known only by its final scores."""

from games.contract import Game
from games.other.match import LOW_WINS, read_rules, start

GAME = Game(
    key="other",
    seats=range(2, 7),
    read_rules=read_rules,
    start=start,
    low_wins_rule=LOW_WINS,
    has_negative_scores=True,
)
