"""The database, read row by row into the model's terms. Nothing that the product works out is called."""

from collections import defaultdict

from django.apps import apps
from django.db import connection

from scoring.models import Entry as StoredEntry
from tests.machine.model.events import BRACKETS, Event, Group, Match
from tests.machine.model.sheets import Entry, Sheet
from tournament import models
from tournament.models.timing import Clock


def every_row():
    """All that the product stores, but for the keys of forms that were sent."""
    stored = [model for app in ("tournament", "scoring") for model in apps.get_app_config(app).get_models()]
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
            for table in (model._meta.db_table for model in stored if model is not models.Submission)
        }


def observe(scenario):
    players = list(models.Player.objects.order_by("number").values_list("name", "number", "status"))
    matches = _matches(scenario)
    return Event(
        numbers={name: number for name, number, _ in players},
        statuses={name: status for name, _, status in players},
        groups=tuple(_groups(matches.values(), {number: name for name, number, _ in players})),
        matches=matches,
        clock=Clock.objects.values_list("stage__number", "round").first(),
        champion=models.Tournament.objects.values_list("champion__name", flat=True).get(),
        has_kept=any(places.objects.filter(is_kept=True).exists() for places in (models.Slot, models.Seat)),
    )


def _by_first(rows):
    found = defaultdict(list)
    for key, *rest in rows:
        found[key].append(tuple(rest) if len(rest) > 1 else rest[0])
    return found


def _matches(scenario):
    seats = _by_first(models.Seat.objects.order_by("index").values_list("match", "player__name"))
    entries = _by_first(
        StoredEntry.objects.values_list("sheet", "uuid", "kind", "data", "heading", "replaces", "author")
    )
    where = ("group__stage__number", "group__name", "round", "part")
    rest = ("status", "sitting__table", "sheet", "group__stage__format", "sheet__scores", "sheet__places")
    matches = {}
    for pk, *place, status, table, sheet, format_, scores, places in models.Match.objects.values_list(
        "pk", *where, *rest
    ):
        start = scenario.blank_match(len(seats[pk]), needs_winner=format_ in BRACKETS)
        written = Sheet(start, tuple(_entries(entries[sheet])))
        matches[pk] = Match(pk, *place, tuple(seats[pk]), status, table, sheet, written, (tuple(scores), tuple(places)))
    return matches


def _entries(rows):
    for uuid, kind, data, heading, replaces, author in rows:
        replaced = str(rows[replaces - 1][0]) if replaces else None
        yield Entry(str(uuid), kind, _value(kind, data), heading, replaced, is_automatic=not author)


def _value(kind, data):
    match kind:
        case "dealer":
            return data["seat"]
        case "hand":
            return data["winner"], "+".join(data.get("yaku", ())) or None
        case "scores":
            return tuple(play and play["score"] for play in data["plays"])
        case "totals":
            return tuple(data["scores"])
        case "forfeit":
            return tuple(data["absent"])


def _groups(matches, names):
    slots = _by_first(models.Slot.objects.exclude(player=None).values_list("group", "player__name", "departure"))
    lots = _by_first(models.Lot.objects.order_by("-pk").values_list("group", "order"))
    penalties = _by_first(models.Adjustment.objects.values_list("group__stage__number", "player__name", "points"))
    columns = ("pk", "stage__number", "name", "stage__format", "stage__advance", "stage__rounds")
    rows = list(models.Group.objects.order_by("stage__number", "number").values_list(*columns))
    for pk, stage, name, format_, advance, rounds in rows:
        yield Group(
            stage,
            name,
            format_,
            advance=advance if stage < rows[-1][1] else None,
            rounds=rounds,
            players=tuple(player for player, _ in slots[pk]),
            matches=tuple(each for each in matches if (each.stage, each.group) == (stage, name) and each.is_listed),
            left=frozenset(player for player, departure in slots[pk] if departure),
            annulled=frozenset(player for player, departure in slots[pk] if departure == "annulled"),
            left_as_winner=frozenset(player for player, departure in slots[pk] if departure == "as_winner"),
            lots=tuple([names[number] for number in order] for order in lots[pk]),
            penalties=tuple((player, int(points)) for player, points in penalties[stage]),
        )
