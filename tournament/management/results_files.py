"""What the commands that read a results file share."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from scoring.spreadsheets import Choices, Notice, Result, Unreadable, csv_text, read_results
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.spreadsheets.standings import Standing
from scoring.spreadsheets.wording import describe
from tournament.management.files import UNUSABLE_INPUT, read_input

# The reader's sentences also serve the pages, so they name no option.
HINTS = {
    "two_encodings": "Use --encoding %(other)s.",
    "wrong_encoding": "Use --encoding.",
    "no_plausible_encoding": "Use --encoding.",
    "other_worksheets": "Use --worksheet for another.",
    "negative": "If the game has negative scores, use --allow-negative.",
}


class ResultsCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the results, or - for standard input")
        parser.add_argument("--low-wins", action="store_true", help="the lowest score wins, as in Ikki Tousen")
        parser.add_argument("--allow-negative", action="store_true", help="read negative scores, which are refused")
        parser.add_argument("--encoding", help="such as utf-8, cp932 or cp1252 (default: guessed)")
        parser.add_argument("--worksheet", help="of an xlsx file (default: the first that holds results)")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def read_matches(self, options: dict[str, Any]) -> Sequence[Result]:
        """The reader's notices go to standard error."""
        data = read_input(options["file"], at_most=MAX_BYTES + 1)
        choices = Choices(encoding=options["encoding"], worksheet=options["worksheet"])
        try:
            results = read_results(data, choices, allow_negative=options["allow_negative"])
        except Unreadable as error:
            raise CommandError(_with_hint(error), returncode=UNUSABLE_INPUT) from None
        for notice in results.notices:
            self.stderr.write(_with_hint(notice), style_func=self.style.WARNING)
        return results.matches


def formatted(rows: Sequence[Standing], form: str, as_table: Callable[[Sequence[Standing]], str]) -> str:
    if form == "json":
        return json.dumps(rows, ensure_ascii=False, indent=2)
    if form == "csv":
        return csv_text([rows[0].keys(), *(each.values() for each in rows)], line_end="\n")
    return as_table(rows)


def _with_hint(problem: Unreadable | Notice) -> str:
    return f"{describe(problem)} {HINTS.get(problem.code, '') % problem.values}".rstrip()
