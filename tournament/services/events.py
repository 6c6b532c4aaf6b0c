"""Making, changing and deleting an event."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.models import Stage, Tournament
from tournament.people.services.holding import forget_the_unlinked
from tournament.services import clubs, layout, stages
from tournament.services.players import Entrant, enter
from tournament.services.writing import Author, Refused, writing


@dataclass(frozen=True)
class EventPlan:
    name: str
    game: str
    players: Sequence[Entrant]
    # Each stage's fields, in order.
    stages: Sequence[dict[str, Any]]
    rules: dict[str, Any] = field(default_factory=dict)
    # For the first stage.
    group_names: Sequence[str] = ()
    # Any other fields of the event, such as its slug.
    settings: dict[str, Any] = field(default_factory=dict)
    # By a player's name.
    clubs: Mapping[str, str] = field(default_factory=dict)


def create_event(plan: EventPlan, by: Author, organiser: User | None = None) -> Tournament:
    event = Tournament(name=plan.name, game=plan.game, **plan.settings)
    if event.game_name and not event.scorer.is_named_by_event:
        raise Refused(_("This game has a name of its own, and takes no other."))
    event.slug = event.slug or free_slug(plan.name)
    event.rules = event.engine.read_rules(plan.rules)
    with transaction.atomic():
        _save(event)
        with writing(event, by, "event_created") as write:
            event.organisers.set([organiser] if organiser else [])
            enter(write, plan.players)
            clubs.store(write, plan.clubs)
            for number, fields in enumerate(plan.stages, 1):
                stages.save_stage(Stage(tournament=event, number=number, **fields))
            stages.check_order(list(event.stages.all()))
            layout.lay_out(write)
            layout.check_sizes(event)
            for group, name in zip(event.stages.all()[0].groups.all(), plan.group_names, strict=False):
                group.name = name
                group.save(update_fields=["name"])
    return event


def free_slug(name: str) -> str:
    """From the name where it has Latin letters. Most Japanese names have none."""
    stem = slugify(name)[:50].strip("-_")
    if len(stem) >= 3 and not Tournament.objects.filter(slug=stem).exists():
        return stem
    return f"{stem if len(stem) >= 3 else 'cup'}-{secrets.token_hex(3)}"


def update_event(event: Tournament, by: Author, **fields: Any) -> None:
    with writing(event, by, "event_changed") as write:
        if "description" in fields and is_rewritten(write.tournament, fields["description"]):
            fields["is_markdown"] = True
        for name, value in fields.items():
            setattr(write.tournament, name, value)
        _save(write.tournament, list(fields))


def is_rewritten(event: Tournament, description: str) -> bool:
    """What is written now is Markdown. A plain description that a form only sends back stays plain."""
    return description.strip().splitlines() != event.description.strip().splitlines()


def restructure(event: Tournament, by: Author, outline: str) -> None:
    with writing(event, by, "restructured") as write:
        stages.reshape(write, outline)


def set_rules(event: Tournament, by: Author, rules: dict[str, Any]) -> None:
    with writing(event, by, "rules_changed") as write:
        write.tournament.rules = event.engine.read_rules(rules)
        write.tournament.save(update_fields=["rules"])
        for stage in write.tournament.stages.all():
            stages.apply_rules(stage)


def set_organisers(event: Tournament, by: Author, organisers: Sequence[User]) -> None:
    if not organisers:
        raise Refused(_("An event needs at least one organiser."))
    with writing(event, by, "organisers_changed", names=", ".join(user.username for user in organisers)):
        event.organisers.set(organisers)


@transaction.atomic
def delete_event(event: Tournament, *, keep_people: bool = False) -> None:
    """Those who were in no other event go with it, unless they are kept for one that takes its place."""
    # Sheets know nothing of events, so the cascade does not reach them.
    Sheet.objects.filter(match__group__stage__tournament=event).delete()
    event.delete()
    if not keep_people:
        forget_the_unlinked()


def _save(event: Tournament, fields: list[str] | None = None) -> None:
    try:
        with transaction.atomic():
            event.save(update_fields=fields)
    except IntegrityError:
        raise Refused(_("Another event already has the address “%s”.") % event.slug) from None
