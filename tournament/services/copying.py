"""Starting next year's event from this year's."""

from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import models, transaction

from tournament.announcement.models import Question
from tournament.models import Slot, Stage, Tournament
from tournament.models.timing import Period, Schedule
from tournament.people.services.linking import link_as_in
from tournament.pictures.services import copy_picture
from tournament.services import events, stages
from tournament.services.announced import announced_plan, announced_stages, with_lengths
from tournament.services.players import Entrant
from tournament.services.remembering import Announced, Memory
from tournament.services.writing import Author, writing

# Any other field is a setting, and is copied.
THE_EVENTS_OWN = {
    *("uuid", "slug", "name", "game", "rules", "outline", "is_public", "created_at"),
    *("revision", "stamp", "results_stamp", "is_draw_fixed", "retired_number", "site_address"),
    *("description", "remembered"),
}
THE_DAYS_OWN = {"day", "delay"}


@transaction.atomic
def copy_event(original: Tournament, by: Author, user: User, name: str, players: Sequence[Entrant]) -> Tournament:
    """A draft with the rules, format and hours as they were announced, fitted to its own players.

    It has the same organisers, and joins those of the user's series that had the original.
    """
    plan = announced_plan(original)
    event = events.create_event(_event_plan(original, plan, name, players), by)
    with writing(event, by, "event_copied", name=original.name) as write:
        if original.picture:
            Tournament.objects.filter(pk=event.pk).update(picture=copy_picture(write, original.picture))
        event.organisers.set(original.organisers.all())
        event.series.set(original.series.filter(organisers=user))
        link_as_in(original, event)
        if schedule := Schedule.objects.filter(tournament=original).first():
            hall = {"tables": plan.tables, "is_rolling": plan.is_rolling}
            Schedule.objects.create(tournament=event, **_settings_of(schedule, THE_DAYS_OWN) | hall)
        Question.objects.bulk_create(Question(tournament=event, **_settings_of(q)) for q in original.questions.all())
        for stage, copy in zip(original.stages.all(), event.stages.all(), strict=False):
            Period.objects.bulk_create(Period(stage=copy, **_settings_of(each)) for each in stage.periods.all())
            _name_groups_as(stage, copy)
    return event


def _event_plan(original: Tournament, plan: Announced, name: str, players: Sequence[Entrant]) -> events.EventPlan:
    shaped = announced_stages(original, plan)
    outline = "" if shaped[0].draw == Stage.Draw.BY_HAND else plan.outline
    if players and outline:
        shaped = stages.fitted(original, outline, len(players), shaped)
    elif players:
        _keep_size_of_groups(shaped, Slot.objects.filter(group__stage=shaped[0]).count(), len(players))
    memory = Memory.of(original)
    memory.announced = None
    memory.note_groups(list(original.stages.all()[0].groups.all()))
    own = {"is_public": False, "outline": outline, "remembered": memory.as_json()}
    rules, settings = with_lengths(original, original.rules, plan.lengths), _settings_of(original, THE_EVENTS_OWN) | own
    last_time = dict(original.players.exclude(club="").values_list("name", "club"))
    clubs = {each.name: last_time[each.name] for each in players if each.name in last_time}
    planned = [_plan_of(stage) for stage in shaped]
    return events.EventPlan(name, original.game, players, planned, rules, (), settings, clubs)


def _keep_size_of_groups(shaped: Sequence[Stage], before: int, now: int) -> None:
    """For stages that were shaped by hand: there are fewer groups, or more, of about the size that they had."""
    first = shaped[0]
    if first.group_count == 1 or before in (0, now):
        return
    first.group_count = max(1, min(now // 2, (2 * first.group_count * now + before) // (2 * before)))
    first.wildcards = min(first.wildcards, first.group_count - 1)
    if first.group_count == 1:
        # Somebody has to meet its winner.
        first.advance = max(first.advance, 2)


def _name_groups_as(original: Stage, copy: Stage) -> None:
    """Unless there are too few names to go round, or a lone group, which goes by its stage's name."""
    names = list(original.groups.values_list("name", flat=True))
    if copy.group_count == len(names) or 1 < copy.group_count < len(names):
        for number, name in enumerate(names[: copy.group_count], 1):
            copy.groups.filter(number=number).update(name=name)


def _plan_of(stage: Stage) -> dict[str, Any]:
    """Last year's draw is not made again: one by hand or at random becomes a new one at random."""
    plan = _settings_of(stage, {"number", "opens_at", "is_paused"})
    if stage.draw != Stage.Draw.SEEDED:
        plan |= {"draw": Stage.Draw.RANDOM, "draw_seed": stages.new_seed()}
    return plan


def _settings_of(row: models.Model, but: Collection[str] = ()) -> dict[str, Any]:
    plain = (field for field in row._meta.concrete_fields if not (field.primary_key or field.is_relation))
    return {field.name: getattr(row, field.name) for field in plain if field.name not in but}
