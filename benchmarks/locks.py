"""How long the largest writes lock an event, and how long the desk and the planner take at the limits.

Times are processor time in this process, on SQLite, with nothing cached. The target for each is one second.

    python -m benchmarks.locks [writes] [pages]
"""

# ruff: noqa: E402
import gc
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial

import django

FOLDER = tempfile.TemporaryDirectory()
os.environ.update(DJANGO_SETTINGS_MODULE="tournament.settings", DATABASE_URL="", MOEMOE_DATA=FOLDER.name)
django.setup()

from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from scoring.spreadsheets import Result
from tournament.models import Match, Tournament
from tournament.planning import simulation
from tournament.services import events, players
from tournament.services.import_results import import_results
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall
from tournament.services.writing import Author, Downstream

ORGANISER = Author("owner", Downstream.PREVIEW)
LEAGUE = [{"format": "league"}]

Row = tuple[str, Callable[[], object]]


def make(size: int, stages: list[dict[str, object]]) -> Tournament:
    plan = events.EventPlan("Cup", "moemoe", [Entrant(f"P{n}") for n in range(size)], stages, {}, (), {})
    return events.create_event(plan, ORGANISER, User.objects.get())


def in_groups(size: int) -> list[dict[str, object]]:
    return [{"format": "league", "group_count": size // 4}, {"format": "knockout"}]


def results(event: Tournament, rounds: int) -> list[Result]:
    """For the first stage's first rounds. The first seat wins, so that no group ends in a tie."""
    matches = Match.objects.of(event).filter(group__stage__number=1, round__lte=rounds, status=Match.Status.READY)
    return [Result(row, "", "", tuple(match.names), (9, 1), None) for row, match in enumerate(matches.for_display())]


def writes() -> Iterator[Row]:
    for size in (198, 199):
        event = make(size, LEAGUE)
        import_results(event, ORGANISER, results(event, 2), {})
        yield f"a late entrant to a league of {size}", partial(players.add_players, event, ORGANISER, [Entrant("Late")])
    event = make(1024, in_groups(1024))
    yield "importing 1,536 results", partial(import_results, event, ORGANISER, results(event, 3), {})


def pages() -> Iterator[Row]:
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get())
    shapes = [
        ("2,048 in groups", 2048, in_groups(2048)),
        ("2,048 in a Swiss of 50 rounds", 2048, [{"format": "swiss", "rounds": 50}]),
        ("a league of 200", 200, LEAGUE),
    ]
    for name, size, stages in shapes:
        event = make(size, stages)
        opens = timezone.now().astimezone(event.zone) - timedelta(minutes=30)
        hours = {"day": opens.date(), "starts": opens.time(), "closes": (opens + timedelta(hours=8)).time()}
        set_hall(event, ORGANISER, tables=size // 2, **hours)
        import_results(event, ORGANISER, results(event, 1)[::2], {})
        for page, route in (("desk", "organiser:desk"), ("planner", "timing:planner")):
            yield f"the {page}, {name}", partial(get, client, reverse(route, args=[event.slug]))


def get(client: Client, address: str) -> None:
    if (status := client.get(address).status_code) != 200:
        sys.exit(f"{address} answered {status}")


def seconds(work: Callable[[], object]) -> float:
    cache.clear()
    simulation._lengths.cache_clear()
    # What setting up left behind is not the work's.
    gc.collect()
    started = time.process_time()
    work()
    return time.process_time() - started


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    User.objects.create_user("owner")
    # As a worker of `serve` does.
    gc.freeze()
    print("| work | seconds |\n|---|---|")
    for part in (writes, pages):
        for name, work in part() if part.__name__ in sys.argv or len(sys.argv) == 1 else ():
            print(f"| {name} | {seconds(work):.2f} |", flush=True)
