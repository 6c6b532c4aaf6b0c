"""When past events were held, and where their players finished. Series and careers are made from this."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet

from tournament.models import Group, Slot, Tournament
from tournament.placings import placings_of

KEEP_SECONDS = 24 * 3600


class Finish(NamedTuple):
    place: int | None
    # The player's, in that event.
    number: int
    name: str = ""


def held_at(event: Tournament) -> datetime:
    """In its own zone. An event with no date takes the moment when it was made."""
    if event.day is None:
        return event.created_at.astimezone(event.zone)
    return datetime.combine(event.day, event.schedule.starts or time(), event.zone)


def by_date(events: QuerySet[Tournament]) -> list[Tournament]:
    """Oldest first, with their champions."""
    return sorted(events.select_related("schedule", "champion"), key=lambda event: (held_at(event), event.pk))


def finishes_of(events: Sequence[Tournament]) -> dict[Tournament, list[Finish]]:
    """For those that are over, best first. Each event's are kept until one of its results changes."""
    keys = {event: f"finishes:{event.uuid}:{event.results_stamp}" for event in events}
    known = cache.get_many(keys.values())
    found = _finishes([event for event, key in keys.items() if key not in known])
    cache.set_many(fresh := {keys[event]: finishes for event, finishes in found.items()}, KEEP_SECONDS)
    known |= fresh
    return {event: known[key] for event, key in keys.items() if known[key]}


def _finishes(events: list[Tournament]) -> dict[Tournament, list[Finish]]:
    """Empty until an event is over. This is `Tournament.is_over`, in one query for them all."""
    groups = Group.objects.filter(stage__tournament__in=events).order_by("stage__number", "-is_settled")
    has_players = Exists(Slot.objects.filter(group=OuterRef("pk")))
    rows = groups.values_list("stage__tournament", "is_settled", "stage__is_consolation", has_players)
    # The row that wins is the last stage's, and an unsettled one if it has any.
    is_over = {event: is_settled for event, is_settled, *_consolation in rows}
    is_over |= {event: False for event, is_settled, *consolation in rows if all(consolation) and not is_settled}
    placed = placings_of([event for event in events if is_over.get(event.pk)])
    return {
        event: [Finish(each.place, each.player.number, each.player.name) for each in placed.get(event.pk, ())]
        for event in events
    }
