"""Makes the events for `benchmarks.site` in the database that the environment names, and prints them as JSON."""

import json
import time
from random import Random
from typing import Any

from scoring.writing import Draft
from tournament.models import Match, Milestone, Tournament
from tournament.services import events, referees, results, swiss
from tournament.services.players import Entrant
from tournament.services.writing import SYSTEM

KNOCKOUT = {"format": "knockout"}
EVENTS: dict[str, tuple[int, list[dict[str, Any]]]] = {
    "small": (64, [{"format": "league", "group_count": 16}, KNOCKOUT]),
    "groups": (1024, [{"format": "league", "group_count": 128}, KNOCKOUT]),
    "swiss": (
        1024,
        [{"format": "swiss", "rounds": 10, "advance": 8, "tiebreaks": ["buchholz", "difference"]}, KNOCKOUT],
    ),
}
SWISS_ROUNDS_PLAYED = 4


def main() -> None:
    Milestone.objects.get_or_create(key="example")
    print(json.dumps({slug: _make(slug) for slug in EVENTS}))


def _make(slug: str) -> dict[str, Any]:
    size, stages = EVENTS[slug]
    players = [Entrant(f"選手{number}", "好きなキャラ") for number in range(size)]
    started = time.perf_counter()
    event = events.create_event(events.EventPlan(slug, "moemoe", players, stages, settings={"slug": slug}), SYSTEM)
    seconds = {"create": time.perf_counter() - started}
    for _ in range(SWISS_ROUNDS_PLAYED if slug == "swiss" else 0):
        _play_round(event)
        started = time.perf_counter()
        swiss.pair_round(event.stages.all()[0], SYSTEM)
        seconds["pair"] = max(seconds.get("pair", 0), time.perf_counter() - started)
    ready = Match.objects.of(event).to_play().values_list("pk", "sheet__version")
    link = referees.issue_link(event, SYSTEM).get_absolute_url()
    return {"seconds": seconds, "link": link, "matches": [(pk, str(version)) for pk, version in ready[:400]]}


def _play_round(event: Tournament) -> None:
    random = Random(event.revision)
    for match in Match.objects.of(event).to_play().select_related("sheet", "group__stage__tournament"):
        results.record(match, Draft("totals", {"scores": random.sample(range(40), 2)}, match.sheet.version), SYSTEM)
