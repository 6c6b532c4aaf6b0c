"""Starting next year's event from this year's."""

from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import models, transaction

from tournament.announcement.models import Question
from tournament.models import Stage, Tournament
from tournament.models.timing import Period, Schedule
from tournament.people.services.linking import link_as_in
from tournament.pictures.services import copy_picture
from tournament.services import events, stages
from tournament.services.players import Entrant
from tournament.services.writing import Author, writing

# Any other field is a setting, and is copied.
THE_EVENTS_OWN = {
    *("uuid", "slug", "name", "game", "rules", "outline", "is_public", "created_at"),
    *("revision", "stamp", "results_stamp", "is_draw_fixed", "retired_number", "site_address"),
}
THE_DAYS_OWN = {"day", "delay"}


@transaction.atomic
def copy_event(original: Tournament, by: Author, user: User, name: str, players: Sequence[Entrant]) -> Tournament:
    """A draft with the same rules, format, hours and organisers. It joins those of the user's series that had it."""
    settings = _settings_of(original, THE_EVENTS_OWN) | {"is_public": False}
    if not players and original.stages.all()[0].draw != Stage.Draw.BY_HAND:
        # Last year's groups may not suit the number who come.
        settings["outline"] = original.outline
    planned = [_plan_of(stage) for stage in original.stages.all()]
    event = events.create_event(
        events.EventPlan(name, original.game, players, planned, original.rules, (), settings), by
    )
    with writing(event, by, "event_copied", name=original.name) as write:
        if original.picture:
            Tournament.objects.filter(pk=event.pk).update(picture=copy_picture(write, original.picture))
        event.organisers.set(original.organisers.all())
        event.series.set(original.series.filter(organisers=user))
        link_as_in(original, event)
        if schedule := Schedule.objects.filter(tournament=original).first():
            Schedule.objects.create(tournament=event, **_settings_of(schedule, THE_DAYS_OWN))
        Question.objects.bulk_create(Question(tournament=event, **_settings_of(q)) for q in original.questions.all())
        for stage, copy in zip(original.stages.all(), event.stages.all(), strict=True):
            Period.objects.bulk_create(Period(stage=copy, **_settings_of(each)) for each in stage.periods.all())
            for group in stage.groups.all():
                copy.groups.filter(number=group.number).update(name=group.name)
    return event


def _plan_of(stage: Stage) -> dict[str, Any]:
    """Last year's draw is not made again: one by hand or at random becomes a new one at random."""
    plan = _settings_of(stage, {"number", "opens_at", "is_paused"})
    if stage.draw != Stage.Draw.SEEDED:
        plan |= {"draw": Stage.Draw.RANDOM, "draw_seed": stages.new_seed()}
    return plan


def _settings_of(row: models.Model, but: Collection[str] = ()) -> dict[str, Any]:
    plain = (field for field in row._meta.concrete_fields if not (field.primary_key or field.is_relation))
    return {field.name: getattr(row, field.name) for field in plain if field.name not in but}
