"""Ikki Tousen (一姫闘戦), by Popls: each player turns up a row of nine cards, and the lowest score wins."""

from games.contract import Game
from games.ikki.bots import random_entry
from games.ikki.live import LIVE
from games.ikki.match import PRINCESSES, start
from games.ikki.records import validate
from games.ikki.rules import HouseRules

GAME = Game(
    key="ikki",
    seats=range(2, 7),
    read_rules=lambda data: HouseRules.read(data).as_data(),
    start=start,
    random_entry=random_entry,
    validate=validate,
    low_wins=True,
    tallies=(PRINCESSES,),
    live=LIVE,
)
