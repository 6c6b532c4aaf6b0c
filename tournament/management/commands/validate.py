import json
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from games.contract import Data
from games.registry import GAMES
from scoring.equipment import Equipment
from scoring.games import scorer_for
from scoring.spreadsheets import Choices
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.spreadsheets.sources import encoding_notices
from scoring.spreadsheets.wording import describe
from scoring.verdicts import Unreadable, verdict, verdicts
from tournament.management.files import UNUSABLE_INPUT, open_input, read_input


class Command(BaseCommand):
    help = "Print the engine's verdict on each game record in a JSON Lines file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record a line; - for standard input")
        for kind in _kinds_of_equipment():
            parser.add_argument(f"--{kind.key}", metavar="FILE", help=kind.option_help)
        parser.add_argument("--encoding", help="of such a file, if its names are garbled (default: guessed)")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        equipment: dict[str, Any] = {}
        for kind in _kinds_of_equipment():
            if (path := options[kind.key]) is not None:
                equipment |= self._read_equipment(kind, path, options["encoding"])
        invalid = 0
        try:
            for line, found in verdicts(open_input(file), equipment, self._judge):
                if not found["valid"]:
                    invalid += 1
                    self.stderr.write(_("Line %(line)d: %(error)s") % {"line": line, "error": found["error"]})
        except Unreadable as error:
            raise CommandError(error, returncode=UNUSABLE_INPUT) from None
        if invalid:
            raise CommandError(_("%d invalid record(s).") % invalid, returncode=1)

    def _judge(self, text: str, equipment: Data) -> dict[str, Any]:
        """Prints the verdict in English, which programs read, and returns it in the system's language."""
        found = printed = verdict(text, equipment)
        if not found["valid"] and translation.get_language() != "en":
            with translation.override("en"):
                printed = verdict(text, equipment)
        self.stdout.write(json.dumps(printed, ensure_ascii=False))
        return found

    def _read_equipment(self, kind: Equipment, path: str, encoding: str | None) -> dict[str, Any]:
        content = read_input(path, at_most=MAX_BYTES + 1)
        for notice in encoding_notices(content, encoding):
            advice = _("Use --encoding.")
            self.stderr.write(f"{path}: {describe(notice)} {advice}", style_func=self.style.WARNING)
        try:
            equipment, notices = kind.read_file(content, Choices(encoding=encoding))
        except ValidationError as error:
            message = "\n".join([_("Cannot use %s:") % path, *error.messages])
            raise CommandError(message, returncode=UNUSABLE_INPUT) from None
        for doubt in [*notices, *kind.doubts(equipment)]:
            self.stderr.write(f"{path}: {doubt}", style_func=self.style.WARNING)
        return equipment


def _kinds_of_equipment() -> list[Equipment]:
    return [equipment for game in GAMES if (equipment := scorer_for(game).equipment)]
