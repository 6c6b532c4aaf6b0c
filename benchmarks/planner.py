"""Is the planner's 90th-percentile time met nine times in ten?

Each event is made, planned and run through the same services as a real one, in a database in memory. Bots play every
match card by card, the desk calls the matches to tables, and only the clock is pretend. Exits 1 outside 85% to 95%.

    python -m benchmarks.planner [--events 500] [--seed 1]
"""

# ruff: noqa: E402
import argparse
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush
from math import ceil
from random import Random
from statistics import quantiles

import django

FOLDER = tempfile.TemporaryDirectory()
os.environ.update(DJANGO_SETTINGS_MODULE="tournament.settings", DATABASE_URL="", MOEMOE_DATA=FOLDER.name)
django.setup()

from django.db import connection, transaction

from games.moemoe.bots import greedy, play_match
from games.moemoe.rules import HouseRules
from scoring.writing import Draft
from tournament.display.timing import calls
from tournament.forecast.outlook import outlook, schedule_of
from tournament.models import Group, Tournament
from tournament.services import events, results, rulings
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall
from tournament.services.writing import SYSTEM
from tournament.standings import Standing

MINUTES_PER_HAND, CHANGEOVER, BRIEFING = 3, 2, 10
TARGET = (0.85, 0.95)


@dataclass(frozen=True)
class Shape:
    name: str
    players: int
    groups: int
    dealer_turns: int
    final_dealer_turns: int
    tables: int
    is_rolling: bool = False


SHAPES = [
    Shape("2002: 8 players, 2 groups, 4 tables", 8, 2, 2, 3, tables=4),
    Shape("The same on 3 tables", 8, 2, 2, 3, tables=3),
    Shape("11 players, 3 groups, 4 tables, rolling", 11, 3, 2, 3, tables=4, is_rolling=True),
    Shape("6 players, 2 groups, 6 dealer turns", 6, 2, 6, 6, tables=2),
]


def make(shape: Shape) -> Tournament:
    stages = [
        {"format": "league", "group_count": shape.groups},
        {"format": "knockout", "rules": {"dealer_turns": shape.final_dealer_turns}},
    ]
    players = [Entrant(f"Bot {number}") for number in range(shape.players)]
    plan = events.EventPlan("Bots", "moemoe", players, stages, {"dealer_turns": shape.dealer_turns})
    event = events.create_event(plan, SYSTEM)
    pace = {"minutes_per_hand": MINUTES_PER_HAND, "changeover": CHANGEOVER, "briefing": BRIEFING}
    set_hall(event, SYSTEM, tables=shape.tables, is_rolling=shape.is_rolling, **pace)
    return event


def run(event: Tournament, random: Random) -> float:
    """The minute at which the champion is known. A result reaches the desk when its table is clear again."""
    now, seated, endings = BRIEFING, set(), []
    while event.champion is None:
        for match in (call.match for call in calls(event) if call.match.pk not in seated):
            played = play_match(HouseRules.read(match.sheet.rules), (greedy, greedy), random, match.sheet.needs_winner)
            seated.add(match.pk)
            heappush(endings, (now + played.hands * MINUTES_PER_HAND + CHANGEOVER, match.pk, match, played.scores))
        now, _, match, scores = heappop(endings)
        results.record(match, Draft("totals", {"scores": list(scores)}, match.sheet.version), SYSTEM)
        draw_lots(match.group, random)
        event.refresh_from_db()
    return now - CHANGEOVER


def draw_lots(group: Group, random: Random) -> None:
    if not group.matches.open().exists():
        standing = Standing(group)
        for tie in standing.blocking_ties:
            order = [standing.players[player] for player in random.sample(list(tie), len(tie))]
            rulings.record_lot(group, SYSTEM, order, "lot")


def measure(shape: Shape, count: int, seed: int) -> int:
    """Prints a row, and returns how many events met the planner's 90th percentile."""
    connection.creation.create_test_db(verbosity=0)
    event, finishes, random = make(shape), [], Random(f"{seed} {shape.name}")
    planned = outlook(schedule_of(event)).estimate
    for _ in range(count):
        with transaction.atomic():
            finishes.append(run(Tournament.objects.get(pk=event.pk), random))
            transaction.set_rollback(True)
    met, deciles = sum(finish <= planned.p90 for finish in finishes), quantiles(finishes, n=10)
    row = f"{planned.median:.0f} / {planned.p90:.0f} | {deciles[4]:.0f} / {deciles[8]:.0f} | {met} of {count}"
    print(f"| {shape.name} | {row} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    each = max(2, ceil(options.events / len(SHAPES)))
    print("| event | planned median / p90 | played median / p90 | p90 met |\n|---|---|---|---|", flush=True)
    with ProcessPoolExecutor() as pool:
        share = sum(pool.map(partial(measure, count=each, seed=options.seed), SHAPES)) / (each * len(SHAPES))
    print(f"Met in {share:.1%} of {each * len(SHAPES)} events.")
    return 0 if TARGET[0] <= share <= TARGET[1] else 1


if __name__ == "__main__":
    sys.exit(main())
