"""The plan as it was announced, kept when it is cut on the day, so that next year's event does not inherit the cuts."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from games.pace import pace_for
from tournament.models import Stage, Tournament
from tournament.models.timing import Schedule
from tournament.outlines import OUTLINES
from tournament.services.remembering import Announced, AnnouncedStage, Memory

# Once play has started, these are how an event is made shorter.
CUTTING_ACTIONS = {"rules_changed", "stage_changed", "rounds_cancelled", "hall_changed"}


def keep_announced(event: Tournament) -> None:
    """Call before a cut. Only the first call counts."""
    memory = Memory.of(event)
    if memory.announced is None:
        memory.announced = _as_it_stands(event)
        memory.save(event)


def announced_plan(event: Tournament) -> Announced:
    kept = Memory.of(event).announced
    return kept if kept and kept.outline in ("", *OUTLINES) else _as_it_stands(event)


def announced_stages(event: Tournament, plan: Announced) -> list[Stage]:
    """Copies, not to be saved. A stage that has been added or given another format since is as it is now."""
    stages = [copy(stage) for stage in event.stages.all()]
    # A consolation stage that was added since has moved the later ones up.
    known = stages if len(stages) == len(plan.stages) else [stage for stage in stages if not stage.is_consolation]
    for stage, was in zip(known, plan.stages, strict=False):
        if stage.format == was.format:
            stage.group_count, stage.rounds = was.group_count, was.rounds
            stage.rules = with_lengths(event, stage.rules, was.lengths)
    return stages


def with_lengths(event: Tournament, rules: Mapping[str, Any], lengths: Mapping[str, int]) -> dict[str, Any]:
    now = _lengths(event, rules)
    return {name: value for name, value in rules.items() if name not in now} | dict(lengths)


def _as_it_stands(event: Tournament) -> Announced:
    hall = Schedule.objects.filter(tournament=event).first() or Schedule()
    stages = [
        AnnouncedStage(
            format=each.format, group_count=each.group_count, rounds=each.rounds, lengths=_lengths(event, each.rules)
        )
        for each in event.stages.all()
    ]
    lengths, tables = _lengths(event, event.rules), hall.tables or None
    return Announced(outline=event.outline, lengths=lengths, stages=stages, tables=tables, is_rolling=hall.is_rolling)


def _lengths(event: Tournament, rules: Mapping[str, Any]) -> dict[str, int]:
    pace = pace_for(event.game)
    return {name: value for name, value in rules.items() if name in (pace.length_rule, pace.limit_rule)}
