import json
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from games.registry import GAMES
from scoring.equipment import Equipment
from scoring.games import scorer_for
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.verdicts import Unreadable, verdicts
from tournament.management.files import UNUSABLE_INPUT, open_input, read_input


class Command(BaseCommand):
    help = "Print the engine's verdict on each game record in a JSON Lines file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record a line; - for standard input")
        for kind in _kinds_of_equipment():
            parser.add_argument(f"--{kind.key}", metavar="FILE", help=kind.option_help)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        equipment: dict[str, Any] = {}
        for kind in _kinds_of_equipment():
            if (path := options[kind.key]) is not None:
                equipment |= self._read_equipment(kind, path)
        invalid = 0
        try:
            for line, verdict in verdicts(open_input(file), equipment):
                self.stdout.write(json.dumps(verdict, ensure_ascii=False))
                if not verdict["valid"]:
                    invalid += 1
                    self.stderr.write(f"Line {line}: {verdict['error']}")
        except Unreadable as error:
            raise CommandError(error, returncode=UNUSABLE_INPUT) from None
        if invalid:
            raise CommandError(f"{invalid} invalid record(s).", returncode=1)

    def _read_equipment(self, kind: Equipment, path: str) -> dict[str, Any]:
        try:
            equipment, notices = kind.read_file(read_input(path, at_most=MAX_BYTES + 1))
        except ValidationError as error:
            raise CommandError("\n".join([f"Cannot use {path}:", *error.messages]), returncode=UNUSABLE_INPUT) from None
        for doubt in [*notices, *kind.doubts(equipment)]:
            self.stderr.write(f"{path}: {doubt}", style_func=self.style.WARNING)
        return equipment


def _kinds_of_equipment() -> list[Equipment]:
    return [equipment for game in GAMES if (equipment := scorer_for(game).equipment)]
