"""Makes the events for `benchmarks.site`, and prints them as JSON. It runs in the release, so use only its names."""

import json
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from scoring.writing import Draft
from tournament.models import Match, Milestone, Tournament
from tournament.services import events, referees, results, swiss, tokens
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


@transaction.atomic
def main(*slugs: str) -> None:
    Milestone.objects.get_or_create(key="example")
    organiser = User.objects.create_user("organiser")
    print(json.dumps({slug: _make(slug, organiser) for slug in slugs}))


def _make(slug: str, organiser: User) -> dict[str, Any]:
    size, stages = EVENTS[slug]
    players = [Entrant(f"選手{number}", "好きなキャラ") for number in range(size)]
    plan = events.EventPlan(slug, "moemoe", players, stages, settings={"slug": slug})
    event = events.create_event(plan, SYSTEM, organiser)
    for _ in range(SWISS_ROUNDS_PLAYED if slug == "swiss" else 0):
        _play_round(event)
        swiss.pair_round(event.stages.all()[0], SYSTEM)
    return {
        "link": referees.issue_link(event, SYSTEM).get_absolute_url(),
        "token": tokens.issue(organiser),
        "matches": list(Match.objects.of(event).to_play().values_list("pk", flat=True)[:400]),
    }


def _play_round(event: Tournament) -> None:
    random = Random(event.revision)
    for match in Match.objects.of(event).to_play().select_related("sheet", "group__stage__tournament"):
        results.record(match, Draft("totals", {"scores": random.sample(range(40), 2)}, match.sheet.version), SYSTEM)
