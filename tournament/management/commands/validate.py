import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scoring.verdicts import Unreadable, verdicts
from tournament.management.files import UNUSABLE_INPUT, read_input, use_utf8_output


class Command(BaseCommand):
    help = "Print the engine's verdict on each game record in a JSON Lines file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record a line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        use_utf8_output()
        invalid = 0
        try:
            for line, verdict in verdicts(read_input(file), equipment={}):
                self.stdout.write(json.dumps(verdict, ensure_ascii=False))
                if not verdict["valid"]:
                    invalid += 1
                    self.stderr.write(f"Line {line}: {verdict['error']}")
        except Unreadable as error:
            raise CommandError(error, returncode=UNUSABLE_INPUT) from None
        if invalid:
            raise CommandError(f"{invalid} invalid record(s).", returncode=1)
