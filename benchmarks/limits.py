"""Requests at the limits of docs/limits.md, on SQLite: python -m benchmarks.limits [--walk [EVENT ...]] [--json]

Without `--walk`, a short list of what grows with an event. With it, every page of the largest event of each format.
Times are processor time in one process, with no server. A cold page finds every cache empty.
"""

import argparse
import io
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any
from unittest import mock

import django

if TYPE_CHECKING:
    from django.test import Client

    from tournament.models import Tournament

# What was done, and the seconds that it took.
Timing = tuple[str, float]

TARGET_SECONDS = 1
KNOCKOUT = {"format": "knockout"}
# Players, the first stage, and how many of its rounds are played.
LARGEST: dict[str, tuple[int, dict[str, Any], int]] = {
    "league": (200, {"format": "league", "advance": 8}, 198),
    "groups-of-20": (2048, {"format": "league", "group_count": 103, "advance": 2}, 18),
    "groups-of-4": (2048, {"format": "league", "group_count": 512, "advance": 2}, 2),
    "knockout": (2048, KNOCKOUT, 1),
    "knockouts-of-32": (2048, {"format": "knockout", "group_count": 64}, 1),
    "double-elimination": (2048, {"format": "double_elimination"}, 1),
    "swiss": (2048, {"format": "swiss", "rounds": 11, "advance": 8}, 10),
    "swiss-50": (2048, {"format": "swiss", "rounds": 50, "advance": 8}, 49),
    "tables": (2048, {"format": "tables", "seats": 4, "rounds": 6, "advance": 8}, 5),
    "tables-50": (2048, {"format": "tables", "seats": 4, "rounds": 50, "advance": 8}, 49),
}
PUBLIC = "|embed/|groups/1-1/|results/|report/|matches/|players/|players/1/|rules/|timetable/|projector/slides/"
ORGANISER = "|players/|players/1/|players/1/withdraw/|outline/|draw/|stages/|stages/1/|stages/1/names/|stages/1/round/"
SETTINGS = "stages/1/cancel/|referees/|rules/|settings/|history/|plan/|plan/timetable/|sign-up/|check-in/|data/|copy/"
PRINTED = "hall/|hall/sheets/|hall/pairings/|hall/standings/|hall/cards/|hall/certificate/|import/results/"
EXPORTED = "export/standings.csv|export/standings.xlsx|export/results.csv|export/results.xlsx|export/players.csv"
WHOLE = "export/hands.csv|data/archive.json"


def make_event(slug: str, players: int, stage: dict[str, Any], rounds: int, *, is_last: bool = False) -> "Tournament":
    """With so many rounds played, and a knockout to follow. One that the database already has is used again."""
    from django.contrib.auth.models import User
    from django.db import transaction

    from tournament.models import Schedule, Tournament
    from tournament.services import events, progress
    from tournament.services.players import Entrant
    from tournament.services.writing import SYSTEM, writing

    if found := Tournament.objects.filter(slug=slug).first():
        return found
    is_last |= stage["format"] in ("knockout", "double_elimination") and "group_count" not in stage
    game = "ikki" if stage["format"] == "tables" else "moemoe"
    entrants = [Entrant(f"選手{number}") for number in Random(slug).sample(range(3 * players), players)]
    plan = events.EventPlan("Cup", game, entrants, [stage] if is_last else [stage, KNOCKOUT], settings={"slug": slug})
    with transaction.atomic():
        event = events.create_event(plan, SYSTEM, User.objects.get())
        Schedule.objects.create(tournament=event, tables=min(players // 2, 256))
        if stage["format"] == "swiss":
            pair_at_random(event, rounds + 1)
        fill_in(event, rounds)
        with writing(event, SYSTEM, "entry") as write:
            progress.after_groups(write, event.stages.all()[0].groups.all())
    return event


def pair_at_random(event: "Tournament", rounds: int) -> None:
    from tournament.formats.fixtures import Fixture, Position
    from tournament.services.fixtures import create_matches

    group = event.stages.all()[0].groups.get()
    slots, random = list(group.slots.all()), Random(0)
    fixtures = []
    for number in range(1 + group.matches.exists(), rounds + 1):
        order = [Position(slot.position) for slot in random.sample(slots, len(slots))]
        fixtures += [Fixture(number, pair) for pair in zip(order[::2], order[1::2], strict=True)]
    create_matches(group.stage, [(group, slots, fixtures)], group.next_match_number())


def fill_in(event: "Tournament", rounds: int) -> None:
    """Straight into the database, since 50,000 saves would take many minutes. Nobody moves on in a bracket."""
    from uuid import uuid4

    from games.result import places_by
    from scoring.models import Entry, Sheet
    from tournament.models import Match

    matches = Match.objects.of(event).filter(group__stage__number=1, round__lte=rounds, status=Match.Status.READY)
    sheets, random = list(Sheet.objects.filter(match__in=matches)), Random(0)
    for sheet in sheets:
        sheet.scores = random.sample(range(40), sheet.seats)
        sheet.places = places_by([-score for score in sheet.scores] if event.engine.low_wins else sheet.scores)
        sheet.is_begun, sheet.ending = True, "played"
    changed = ["scores", "places", "is_begun", "ending"]
    Sheet.objects.bulk_create(sheets, update_conflicts=True, unique_fields=["id"], update_fields=changed)
    Entry.objects.bulk_create(
        Entry(sheet=sheet, uuid=uuid4(), number=1, kind="totals", data={"scores": sheet.scores}) for sheet in sheets
    )
    matches.update(status=Match.Status.FINISHED)


def save_a_result(event: "Tournament") -> None:
    from scoring.writing import Draft
    from tournament.models import Match
    from tournament.services import results
    from tournament.services.writing import SYSTEM

    match = Match.objects.of(event).filter(status=Match.Status.READY)[0]
    results.record(match, Draft("totals", {"scores": [12, 7]}, match.sheet.version), SYSTEM)


def rename_a_player(event: "Tournament") -> None:
    from tournament.services import players
    from tournament.services.writing import SYSTEM

    player = event.players.get(number=1)
    players.edit_player(player, SYSTEM, players.Entrant(f"{player.name}改"))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def get(client: "Client", path: str, *, cold: bool = False) -> float:
    """Infinite if the page fails."""
    from django.core.cache import caches

    for cache in caches.all() if cold else ():
        cache.clear()
    # A large event's page is served for a moment after it has changed.
    time.sleep(0 if cold else 0.5)
    start = time.process_time()
    response = client.get(path, headers={"Accept-Language": "ja"})
    return time.process_time() - start if response.status_code < 400 else float("inf")


def growth(client: "Client") -> Iterator[Timing]:
    small = make_event("small", 160, {"format": "league", "group_count": 32, "advance": 2}, 1)
    yield "standings of 160 in groups of 5, cold", get(client, "/t/small/", cold=True)
    yield "publish --watch at 160, after a result", publishing_again(small)
    large = make_event("large", 1600, {"format": "league", "group_count": 320, "advance": 2}, 1)
    yield "standings of 1,600 in groups of 5, cold", get(client, "/t/large/", cold=True)
    rename_a_player(large)
    yield "the same, after renaming a player", get(client, "/t/large/")
    save_a_result(large)
    yield "the same, after a result", get(client, "/t/large/")
    swiss = make_event("swiss-1024", 1024, {"format": "swiss", "rounds": 10, "advance": 8}, 9)
    yield "standings of a Swiss of 1,024 in round 10, cold", get(client, "/t/swiss-1024/", cold=True)
    save_a_result(swiss)
    yield "the Swiss, after a result", get(client, "/t/swiss-1024/")
    make_series()
    yield "a series of 100 events of 16, cold", get(client, "/series/years/", cold=True)
    yield "the series, for the next visitor", get(client, "/series/years/")


def publishing_again(event: "Tournament") -> float:
    """Runs `publish --watch`, and saves a result during its first pause."""
    from django.core.management import call_command

    marks: list[float] = []

    def pause(_seconds: float) -> None:
        if marks:
            marks.append(time.process_time())
            raise KeyboardInterrupt
        save_a_result(event)
        marks.append(time.process_time())

    with tempfile.TemporaryDirectory() as folder, mock.patch("time.sleep", pause):
        call_command("publish", event.slug, Path(folder), watch=True, stdout=io.StringIO())
    return marks[1] - marks[0]


def make_series() -> None:
    from tournament.models import Group
    from tournament.models.series import Series

    years = [
        make_event(f"year-{number}", 16, {"format": "swiss", "rounds": 2}, 2, is_last=True) for number in range(100)
    ]
    Group.objects.filter(stage__tournament__in=years).update(is_settled=True)
    Series.objects.get_or_create(slug="years", name="Years")[0].events.set(years)


def walk(client: "Client", slugs: list[str]) -> Iterator[Timing]:
    for slug in slugs:
        make_event(slug, *LARGEST[slug])
        paths = [f"/t/{slug}/{page}" for page in PUBLIC.split("|")] + [f"/referee/{slug}/"]
        for page in "|".join((ORGANISER, SETTINGS, PRINTED, EXPORTED, WHOLE)).split("|"):
            if page != "stages/1/round/" or slug.startswith("swiss"):
                paths.append(f"/organise/t/{slug}/{page}")
        for path in paths:
            yield path, get(client, path, cold=True)


def organiser() -> "Client":
    """Signed in, with the templates and translations loaded as in a server that has been up for a while."""
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client(raise_request_exception=False, headers={"Host": "localhost"})
    client.force_login(User.objects.get_or_create(username="organiser")[0])
    make_event("warm-up", 8, {"format": "league", "group_count": 2}, 1)
    for path in ("/t/warm-up/", "/organise/t/warm-up/"):
        get(client, path, cold=True)
    return client


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--walk", nargs="*", choices=LARGEST, metavar="EVENT", help=f"any of {', '.join(LARGEST)}")
    parser.add_argument("--json", action="store_true", help="end with a line of JSON: each request and its seconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.setdefault("MOEMOE_DATA", folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        client = organiser()
        timings = {}
        for name, taken in growth(client) if options.walk is None else walk(client, options.walk or list(LARGEST)):
            timings[name] = taken
            print(f"{taken:6.3f} s  {name}{'  (over the target)' if taken > TARGET_SECONDS else ''}", flush=True)
    if options.json:
        print(json.dumps(timings))


if __name__ == "__main__":
    main()
