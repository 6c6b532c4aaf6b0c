"""Short ways to set up and play an event in a test."""

from uuid import uuid4

from django.test import Client
from django.urls import reverse

from scoring.writing import Draft
from tournament.models import Group, Match
from tournament.services import events, referees, results
from tournament.services.players import Entrant
from tournament.services.writing import Author, Downstream
from tournament.standings import Standing

ORGANISER = Author("owner")
KEEP = Author("owner", Downstream.KEEP)
REPLAY = Author("owner", Downstream.REPLAY)
LEAGUE = {"format": "league"}
KNOCKOUT = {"format": "knockout"}


def make_event(players, *stages, game="moemoe", owner=None, rules=None, **settings):
    """`players` is a count or the names, best seed first. Groups are filled by seed."""
    names = [f"P{n}" for n in range(1, players + 1)] if isinstance(players, int) else list(players)
    plan = events.EventPlan(
        "Cup", game, [Entrant(name) for name in names], stages or [LEAGUE], rules or {}, (), settings
    )
    return events.create_event(plan, ORGANISER, owner)


def match_of(event, *names, stage=None):
    """The latest match between these players."""
    matches = Match.objects.of(event).current()
    for name in names:
        matches = matches.filter(seats__player__name=name)
    return (matches.filter(group__stage__number=stage) if stage else matches).last()


def write(match, kind, by=ORGANISER, replaces=None, **data):
    match.refresh_from_db()
    match.sheet.refresh_from_db()
    results.record(match, Draft(kind, data, match.sheet.version, replaces=replaces), by)
    match.refresh_from_db()
    match.sheet.refresh_from_db()


def play(event, by=ORGANISER, stage=None, **scores):
    """play(event, A=5, B=4)"""
    match = match_of(event, *scores, stage=stage)
    write(match, "totals", by, scores=[scores[name] for name in match.names])
    return match


def standing(event, stage=1, group=1):
    return Standing(Group.objects.get(stage__tournament=event, stage__number=stage, number=group))


def ranks(event, stage=1, group=1):
    found = standing(event, stage, group)
    return [(row.rank, found.players[row.player].name) for row in found.table.rows]


def champion(event):
    event.refresh_from_db()
    return event.champion.name if event.champion else None


def referee(event, group=None, name="Ref"):
    """A client that has opened a referee's link and given a name."""
    client = Client()
    client.get(referees.issue_link(event, ORGANISER, group).get_absolute_url())
    client.post(reverse("referee:name", args=[event.slug]), {"name": name})
    return client


def envelope(match):
    match.refresh_from_db()
    match.sheet.refresh_from_db()
    return {"entry_id": uuid4(), "follows": match.sheet.version}


def entry_url(match, kind, replaces=None):
    parts = [replaces, kind] if replaces else [kind]
    return reverse("referee:entry", args=[match.group.stage.tournament.slug, match.pk, *parts])
