"""An event's stages, their settings and their groups."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.league import TIEBREAKS
from scoring.models import Sheet
from tournament.models import Stage, Tournament
from tournament.services import layout, progress
from tournament.services.writing import Author, Refused, Write, writing

MOST_STAGES = 8
# Changing any of these means new matches in the stage itself, or in those after it.
SHAPES_ITSELF = {"format", "group_count", "legs", "third_place"}
SHAPES_THE_NEXT = {"advance"}


def new_seed() -> int:
    return secrets.randbelow(900_000) + 100_000


def save_stage(stage: Stage) -> None:
    game = stage.tournament.engine
    game.read_rules(stage.rules)
    if not stage.win_points >= stage.draw_points >= stage.loss_points or stage.win_points == stage.loss_points:
        raise Refused(_("A win must be worth more than a loss, with a draw in between."))
    for name in stage.tiebreaks:
        if name not in (known := (*TIEBREAKS, *game.tallies)):
            raise Refused(
                _("“%(name)s” is not a tie-break. Use %(known)s.") % {"name": name, "known": ", ".join(known)}
            )
    if stage.number > MOST_STAGES:
        raise Refused(_("An event can have at most %d stages.") % MOST_STAGES)
    stage.save()


def update_stage(stage: Stage, by: Author, **fields: Any) -> None:
    with writing(stage.tournament, by, "stage_changed", stage=stage) as write:
        stage = _fresh(write, stage)
        changed = {name for name, value in fields.items() if getattr(stage, name) != value}
        for name in changed:
            setattr(stage, name, fields[name])
        save_stage(stage)
        if changed & SHAPES_ITSELF:
            layout.lay_out(write, stage.number)
        elif changed & SHAPES_THE_NEXT:
            layout.lay_out(write, stage.number + 1)
        apply_rules(stage)
        progress.after_groups(write, stage.groups.all())


def add_stage(event: Tournament, by: Author, advance: int | None = None, **fields: Any) -> Stage:
    """Add a stage at the end, for `advance` players from each group of the one before."""
    with writing(event, by, "stage_added") as write:
        stage = Stage(tournament=write.tournament, number=write.tournament.stages.count() + 1, **fields)
        if advance:
            write.tournament.stages.filter(number=stage.number - 1).update(advance=advance)
        save_stage(stage)
        layout.lay_out(write, stage.number)
        write.note(stage=stage)
    return stage


def remove_stage(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "stage_removed", stage=stage) as write:
        stage = _fresh(write, stage)
        stages = list(write.tournament.stages.all())
        if len(stages) == 1:
            raise Refused(_("An event needs at least one stage."))
        layout.clear(stages[stage.number - 1 :])
        stage.delete()
        for later in stages[stage.number :]:
            later.number -= 1
            later.save(update_fields=["number"])
        layout.lay_out(write, stage.number)


def draw_groups(
    stage: Stage, by: Author, draw: str, seed: int | None = None, by_hand: Mapping[int, int] | None = None
) -> None:
    with writing(stage.tournament, by, f"drawn_{draw}") as write:
        stage = _fresh(write, stage)
        stage.draw, stage.draw_seed = draw, new_seed() if seed is None else seed
        stage.save(update_fields=["draw", "draw_seed"])
        layout.lay_out(write, stage.number, by_hand)
        write.note(seed=stage.draw_seed)


def rename_groups(stage: Stage, by: Author, names: Mapping[int, str]) -> None:
    """`names` is by group number."""
    with writing(stage.tournament, by, "groups_renamed", stage=stage):
        for number, name in names.items():
            stage.groups.filter(number=number).update(name=name)
        if stage.groups.values("name").order_by().distinct().count() < stage.groups.count():
            raise Refused(_("Two groups cannot have the same name."))


def apply_rules(stage: Stage) -> None:
    """Copy the house rules to every round that has not begun. Within a round, everyone plays by the same rules."""
    sheets = Sheet.objects.filter(match__group__stage=stage)
    begun = sheets.filter(is_begun=True).aggregate(round=Max("match__round", default=0))["round"]
    sheets.filter(match__round__gt=begun).update(rules=stage.house_rules)


def _fresh(write: Write, stage: Stage) -> Stage:
    if found := write.tournament.stages.filter(pk=stage.pk).first():
        return found
    raise Refused(_("This stage has been removed."))
