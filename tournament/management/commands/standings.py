import re
from argparse import ArgumentTypeError
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from scoring.league import TIEBREAKS, Scheme, rank
from scoring.spreadsheets import Result
from scoring.spreadsheets.standings import Standing, aligned, standing
from tournament.management.results_files import ResultsCommand, formatted


class Command(ResultsCommand):
    help = "Prints league tables from a results file: CSV, TSV or xlsx. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--points", type=points, default="3/1/0", help="for a win, draw and loss (default: 3/1/0)")
        parser.add_argument(
            "--tiebreaks",
            type=tiebreaks,
            default="difference",
            metavar="A,B",
            help=f"in order, from: {', '.join(TIEBREAKS)} (default: difference)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        matches = self.read_matches(options)
        win, draw, loss = options["points"]
        scheme = Scheme(win, draw, loss, options["tiebreaks"], options["low_wins"])
        self.stdout.write(formatted(list(_standings(matches, scheme)), options["format"], aligned))


def points(text: str) -> tuple[Fraction, ...]:
    parts = [part.strip() for part in text.split("/")]
    if len(parts) != 3 or not all(re.fullmatch(r"-?(\d{1,6}|\d{0,6}\.\d{1,6})", part) for part in parts):
        raise ArgumentTypeError(_("give win/draw/loss as three numbers, such as 3/1/0 or 1/0.5/0, not %r") % text)
    win, draw, loss = map(Fraction, parts)
    if not win >= draw >= loss:
        raise ArgumentTypeError(_("%s rewards a worse result; the order is win/draw/loss") % text)
    return win, draw, loss


def tiebreaks(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(text.replace(",", " ").split()))
    for name in names:
        if name not in TIEBREAKS:
            message = _("%(name)r is not a tie-break; choose from %(names)s")
            raise ArgumentTypeError(message % {"name": name, "names": ", ".join(TIEBREAKS)})
    return names


def _standings(matches: Iterable[Result], scheme: Scheme) -> Iterator[Standing]:
    groups: dict[str, list[Result]] = defaultdict(list)
    for match in matches:
        groups[match.group].append(match)
    for group, theirs in groups.items():
        players = dict.fromkeys(player for match in theirs for player in match.players)
        meetings = [meeting for match in theirs if (meeting := match.meeting(low_wins=scheme.low_wins))]
        for row in rank(players, meetings, scheme).rows:
            yield standing(group, row.player, row)
