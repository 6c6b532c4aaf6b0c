from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.pace import pace_for
from games.registry import GAMES
from tournament.management.arguments import between


class Command(BaseCommand):
    help = "Has bots play, to measure again the figures that the planner rests on. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--hands", type=between(1, 1_000_000), default=20_000, help="default: 20000")
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, hands: int, seed: int, **options: Any) -> None:
        for game in GAMES:
            if measure := pace_for(game).measure:
                self.stdout.write(f"{game}: {measure(hands, Random(seed))}")
