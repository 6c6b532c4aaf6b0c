"""How long an import holds the event's lock, and how long exports take: `python -m benchmarks.spreadsheets`."""

# ruff: noqa: E402
import os
import platform
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django

FOLDER = tempfile.TemporaryDirectory()
os.environ.update(DJANGO_SETTINGS_MODULE="tournament.settings", DATABASE_URL="", MOEMOE_DATA=FOLDER.name)
django.setup()

from django.core.management import call_command

from scoring.spreadsheets import csv_file, read_results
from scoring.spreadsheets.players import read_players
from tournament.exports import EXPORTS
from tournament.models import Match
from tournament.services import events
from tournament.services.import_players import LENGTHS, import_players
from tournament.services.import_results import import_results
from tournament.services.writing import SYSTEM


@contextmanager
def timed(what: str) -> Iterator[None]:
    """By processor time, which other programs on the machine disturb less than they do the clock."""
    start = time.process_time()
    yield
    print(f"  {what}: {time.process_time() - start:.2f} s")


def measure(size: int) -> None:
    print(f"{size} players in groups of four")
    plan = events.EventPlan("Cup", "moemoe", [], [{"format": "league"}], settings={"outline": "groups"})
    event = events.create_event(plan, SYSTEM)
    file = csv_file([["name"], *([f"選手{number}"] for number in range(size))])
    with timed("import the players"):
        import_players(event, SYSTEM, read_players(file, LENGTHS).players)
    rows = [[*match.names, 9, number % 9] for number, match in enumerate(Match.objects.of(event).to_play())]
    file = csv_file([["player1", "player2", "score1", "score2"], *rows])
    for attempt in ("import", "import again"):
        with timed(f"{attempt} {len(rows)} results"):
            import_results(event, SYSTEM, read_results(file).matches, {})
    assert Match.objects.of(event).filter(status=Match.Status.FINISHED).count() == len(rows)
    for key in ("standings", "results"):
        with timed(f"export the {key} as xlsx"):
            EXPORTS[key].file(event, "xlsx")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}, SQLite")
    call_command("migrate", verbosity=0)
    for size in (64, 1024):
        measure(size)
