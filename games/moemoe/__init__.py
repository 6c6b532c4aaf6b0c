"""MoeMoe (モエモエ), by Optical Option: a two-player game built on Koi-Koi."""

from games.contract import Game
from games.moemoe.bots import random_entry
from games.moemoe.live import LIVE
from games.moemoe.match import start
from games.moemoe.rules import HouseRules
from games.moemoe.verdicts import validate

GAME = Game(
    key="moemoe",
    seats=range(2, 3),
    read_rules=lambda data: HouseRules.read(data).as_data(),
    start=start,
    random_entry=random_entry,
    validate=validate,
    live=LIVE,
)
