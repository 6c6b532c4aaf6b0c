import json
import re
from argparse import ArgumentTypeError
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from scoring.league import TIEBREAKS, Scheme, rank
from scoring.spreadsheets import Choices, Notice, Result, Unreadable, csv_text, read_results
from scoring.spreadsheets.limits import MAX_BYTES
from scoring.spreadsheets.standings import Standing, aligned, standing
from scoring.spreadsheets.wording import describe
from tournament.management.files import UNUSABLE_INPUT, read_input

# The reader's sentences also serve the pages, so they name no option.
HINTS = {
    "two_encodings": "Use --encoding %(other)s.",
    "wrong_encoding": "Use --encoding.",
    "no_plausible_encoding": "Use --encoding.",
    "other_worksheets": "Use --worksheet for another.",
}


class Command(BaseCommand):
    help = "Prints league tables from a results file: CSV, TSV or xlsx. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the results, or - for standard input")
        parser.add_argument("--points", type=points, default="3/1/0", help="for a win, draw and loss (default: 3/1/0)")
        parser.add_argument(
            "--tiebreaks",
            type=tiebreaks,
            default="difference",
            metavar="A,B",
            help=f"in order, from: {', '.join(TIEBREAKS)} (default: difference)",
        )
        parser.add_argument("--low-wins", action="store_true", help="the lowest score wins, as in Ikki Tousen")
        parser.add_argument("--encoding", help="such as utf-8, cp932 or cp1252 (default: guessed)")
        parser.add_argument("--worksheet", help="of an xlsx file (default: the first that holds results)")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, *args: Any, **options: Any) -> None:
        data = read_input(options["file"], at_most=MAX_BYTES + 1)
        try:
            results = read_results(data, Choices(encoding=options["encoding"], worksheet=options["worksheet"]))
        except Unreadable as error:
            raise CommandError(_with_hint(error), returncode=UNUSABLE_INPUT) from None
        for notice in results.notices:
            self.stderr.write(_with_hint(notice), style_func=self.style.WARNING)
        win, draw, loss = options["points"]
        scheme = Scheme(win, draw, loss, options["tiebreaks"], options["low_wins"])
        self.stdout.write(_formatted(list(_standings(results.matches, scheme)), options["format"]))


def points(text: str) -> tuple[Fraction, ...]:
    parts = [part.strip() for part in text.split("/")]
    if len(parts) != 3 or not all(re.fullmatch(r"-?(\d{1,6}|\d{0,6}\.\d{1,6})", part) for part in parts):
        raise ArgumentTypeError(f"give win/draw/loss as three numbers, such as 3/1/0 or 1/0.5/0, not {text!r}")
    win, draw, loss = map(Fraction, parts)
    if not win >= draw >= loss:
        raise ArgumentTypeError(f"{text} rewards a worse result; the order is win/draw/loss")
    return win, draw, loss


def tiebreaks(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(text.replace(",", " ").split()))
    for name in names:
        if name not in TIEBREAKS:
            raise ArgumentTypeError(f"{name!r} is not a tie-break; choose from {', '.join(TIEBREAKS)}")
    return names


def _with_hint(problem: Unreadable | Notice) -> str:
    return f"{describe(problem)} {HINTS.get(problem.code, '') % problem.values}".rstrip()


def _standings(matches: Iterable[Result], scheme: Scheme) -> Iterator[Standing]:
    groups: dict[str, list[Result]] = defaultdict(list)
    for match in matches:
        groups[match.group].append(match)
    for group, theirs in groups.items():
        players = dict.fromkeys(player for match in theirs for player in match.players)
        meetings = [meeting for match in theirs if (meeting := match.meeting(low_wins=scheme.low_wins))]
        for row in rank(players, meetings, scheme).rows:
            yield standing(group, row.player, row)


def _formatted(standings: Sequence[Standing], form: str) -> str:
    if form == "json":
        return json.dumps(standings, ensure_ascii=False, indent=2)
    if form == "csv":
        return csv_text([standings[0].keys(), *(each.values() for each in standings)], line_end="\n")
    return aligned(standings)
