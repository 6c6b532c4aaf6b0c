"""How long it takes to export, import and publish an event: python -m benchmarks.copies [PLAYERS]"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import django

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


def play_groups_of_eight(players: int) -> None:
    """A finished group stage, with totals on each sheet."""
    from django.db import transaction

    from scoring.writing import Draft
    from tournament.models import Match
    from tournament.services import events, results
    from tournament.services.players import Entrant
    from tournament.services.writing import SYSTEM

    entrants = [Entrant(f"選手{number}") for number in range(players)]
    stages = [{"format": "league", "group_count": players // 8}, {"format": "knockout"}]
    random = Random(0)
    with transaction.atomic():
        event = events.create_event(events.EventPlan("Cup", "moemoe", entrants, stages), SYSTEM)
        for match in Match.objects.of(event).to_play().select_related("sheet", "group__stage__tournament"):
            results.record(match, Draft("totals", {"scores": random.sample(range(40), 2)}, match.sheet.version), SYSTEM)


def timed(*arguments: str | Path) -> None:
    """By processor time, which other programs disturb less than they do the clock. It includes starting Python."""
    start = sum(os.times()[2:4])
    subprocess.run([sys.executable, MANAGE, *arguments], check=True, stdout=subprocess.DEVNULL)
    print(f"{arguments[0]}: {sum(os.times()[2:4]) - start:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"MOEMOE_DATA": name, "DJANGO_SETTINGS_MODULE": "tournament.settings"}
        subprocess.run([sys.executable, MANAGE, "migrate", "-v0"], check=True)
        django.setup()
        play_groups_of_eight(int(sys.argv[1]) if len(sys.argv) > 1 else 64)
        timed("export_event", "cup", folder / "cup.json")
        timed("import_event", folder / "cup.json", "--slug", "copy")
        timed("publish", "cup", folder / "site")
        pages = len(list((folder / "site").rglob("*.html")))
        print(f"archive: {(folder / 'cup.json').stat().st_size / 2**20:.1f} MB; site: {pages} pages")


if __name__ == "__main__":
    main()
