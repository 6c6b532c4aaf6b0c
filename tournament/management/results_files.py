"""What the commands that read a results file share."""

import json
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.spreadsheets import Choices, Notice, Result, Unreadable, csv_text, read_results
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.spreadsheets.result_columns import RESULT_SHAPES
from scoring.spreadsheets.sources import encoding_notices
from scoring.spreadsheets.standings import Standing
from scoring.spreadsheets.wording import describe
from tournament.management.files import UNUSABLE_INPUT, read_input

# The reader's sentences also serve the pages, so they name no option.
_USE_COLUMNS = _("Or name the columns, as in --columns player1=HEADING,score1=#3.")
HINTS = {
    "encoding_taken": _("For example, use --encoding cp1252 or --encoding euc_jp."),
    "wrong_encoding": _("Use --encoding."),
    "no_plausible_encoding": _("Use --encoding."),
    "other_worksheets": _("Use --worksheet for another."),
    "negative": _("If the game has negative scores, use --allow-negative."),
    "several_likely": _("Use --columns."),
    **dict.fromkeys(
        ("winner_lost", "mark_disagrees"), _("If the lowest score wins, use --low-wins, and not otherwise.")
    ),
    **dict.fromkeys(
        ("no_header", "missing_columns", "missing_columns_or", "missing_columns_turned", "repeated_heading"),
        _USE_COLUMNS,
    ),
}
_FIELDS = tuple(dict.fromkeys(column.key for shape in RESULT_SHAPES for column in shape.columns))


class ResultsCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the results, or - for standard input")
        parser.add_argument("--low-wins", action="store_true", help="the lowest score wins, as in Ikki Tousen")
        parser.add_argument("--allow-negative", action="store_true", help="read negative scores, which are refused")
        parser.add_argument("--encoding", help="such as utf-8, cp932 or cp1252 (default: guessed)")
        parser.add_argument("--worksheet", help="of an xlsx file (default: the first that holds results)")
        parser.add_argument(
            "--columns",
            type=_columns,
            action="extend",
            metavar="FIELD=HEADING,...",
            help=f"which column is which, by its heading or as #3 for the third. Fields: {', '.join(_FIELDS)}",
        )
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def read_matches(self, options: dict[str, Any]) -> Sequence[Result]:
        """The reader's notices go to standard error."""
        data = read_input(options["file"], at_most=MAX_BYTES + 1)
        headings = _headings(options["columns"] or ())
        choices = Choices(encoding=options["encoding"], worksheet=options["worksheet"], headings=headings)
        self._warn(encoding_notices(data, choices.encoding))
        try:
            results = read_results(
                data, choices, allow_negative=options["allow_negative"], low_wins=options["low_wins"]
            )
        except Unreadable as error:
            raise CommandError(_with_hint(error), returncode=UNUSABLE_INPUT) from None
        self._warn(results.notices)
        return results.matches

    def _warn(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            self.stderr.write(_with_hint(notice), style_func=self.style.WARNING)


def formatted(rows: Sequence[Standing], form: str, as_table: Callable[[Sequence[Standing]], str]) -> str:
    if form == "json":
        return json.dumps(rows, ensure_ascii=False, indent=2)
    if form == "csv":
        return csv_text([rows[0].keys(), *(each.values() for each in rows)], line_end="\n")
    return as_table(rows)


def _columns(text: str) -> list[tuple[str, str]]:
    """A heading may hold a comma, so only one before the next field parts them."""
    pairs = []
    for part in re.split(r"[,，、](?=\s*[\w ]+[=＝])", text.strip().rstrip(",")):
        field, _sign, heading = (each.strip() for each in part.replace("＝", "=", 1).partition("="))
        if not heading:
            raise ArgumentTypeError(gettext("give FIELD=HEADING, such as player1=Home, not %r") % part)
        if (key := field.casefold().replace(" ", "")) not in _FIELDS:
            message = gettext("%(name)r is not a field; choose from %(names)s")
            raise ArgumentTypeError(message % {"name": field, "names": ", ".join(_FIELDS)})
        pairs.append((key, heading))
    return pairs


def _headings(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    headings = dict(pairs)
    for key, heading in pairs:
        if headings[key] != heading:
            raise CommandError(gettext("--columns names two columns for %s.") % key, returncode=UNUSABLE_INPUT)
    # Beside two players, one score can only be the cell that has both.
    if "score" in headings and not headings.keys().isdisjoint(("player1", "player2")):
        headings["scores"] = headings.pop("score")
    return headings


def _with_hint(problem: Unreadable | Notice) -> str:
    return f"{describe(problem)} {HINTS.get(problem.code, '')}".rstrip()
