"""The events that the machine runs: each game in each of its formats."""

from dataclasses import dataclass
from datetime import time, timedelta

from django.utils import timezone

from tests.events import ORGANISER, make_event
from tests.machine.model.games import Ikki, MoeMoe
from tournament.services.timing.schedule import set_hall

KNOCKOUT = {"format": "knockout"}
# Each is its number of players and its stages.
FORMATS = {
    "league": (5, {"format": "league", "group_count": 2, "advance": 1}, KNOCKOUT),
    "knockout": (4, KNOCKOUT | {"third_place": True}),
    "double_elimination": (3, {"format": "double_elimination", "final_reset": True}),
    "swiss": (5, {"format": "swiss", "rounds": 2, "advance": 2}, KNOCKOUT),
    "tables": (6, {"format": "tables", "rounds": 2, "seats": 3, "advance": 3}, {"format": "tables", "rounds": 1}),
}
# MoeMoe seats only two.
PAIRS = [(game, name) for game in ("moemoe", "ikki") for name in FORMATS if (game, name) != ("moemoe", "tables")]


@dataclass(frozen=True)
class Scenario:
    game: str
    format: str
    # Without a number, nobody is called to a table.
    tables: int | None = None
    needs_second_person: bool = False
    on_withdrawal: str = "forfeit"
    # In a match of Ikki Tousen.
    games: int = 1

    def blank_match(self, seats, needs_winner):
        return MoeMoe(needs_winner) if self.game == "moemoe" else Ikki.at_table(seats, self.games, needs_winner)

    def create(self, owner):
        players, *stages = FORMATS[self.format]
        event = make_event(
            "ABCDEF"[:players],
            *stages,
            game=self.game,
            owner=owner,
            rules={"dealer_turns": 1, "glasses_rule": "family"} if self.game == "moemoe" else {"games": self.games},
            players_may_score=True,
            needs_second_person=self.needs_second_person,
            on_withdrawal=self.on_withdrawal,
        )
        if self.tables:
            yesterday = timezone.localdate(timezone=event.zone) - timedelta(days=1)
            set_hall(event, ORGANISER, tables=self.tables, day=yesterday, starts=time(9))
        return event
