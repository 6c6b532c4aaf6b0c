"""Every package in games/ is a game."""

import pkgutil
from importlib import import_module

import games
from games.contract import Game

GAMES: dict[str, Game] = {
    module.name: import_module(f"games.{module.name}").GAME
    for module in pkgutil.iter_modules(games.__path__)
    if module.ispkg
}
