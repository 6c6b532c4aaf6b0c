from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from games.result import Ending
from scoring.ratings import rate
from scoring.spreadsheets.standings import Standing, aligned
from tournament.management.files import UNUSABLE_INPUT
from tournament.management.results_files import ResultsCommand, formatted


class Command(ResultsCommand):
    help = "Prints ratings from a results file, oldest row first: CSV, TSV or xlsx. Needs no database."

    def handle(self, *args: Any, **options: Any) -> None:
        played = (match for match in self.read_matches(options) if match.ending.casefold() != Ending.FORFEIT)
        meetings = (match.meeting(low_wins=options["low_wins"]) for match in played)
        ratings = rate((meeting.players, meeting.places) for meeting in meetings if meeting)
        if not ratings:
            message = _("No match in the file has been played. Byes and walkovers do not count.")
            raise CommandError(message, returncode=UNUSABLE_INPUT)
        rows = [{"player": player, **rating._asdict()} for player, rating in ratings.items()]
        self.stdout.write(formatted(rows, options["format"], _as_table))


def _as_table(rows: Sequence[Standing]) -> str:
    return aligned([{"group": "", **row} for row in rows])
