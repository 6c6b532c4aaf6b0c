"""How long a draw that has not been made would take to play."""

from collections.abc import Sequence
from dataclasses import replace

from tournament.forecast.outlook import Outlook, outlook, schedule_of
from tournament.formats.league import MOST_MATCHES
from tournament.models import Stage, Tournament
from tournament.planning.programme import StagePlan
from tournament.planning.sketch import field_sizes, sketch


def outlook_for(event: Tournament, stages: Sequence[Stage], players: int) -> Outlook | None:
    """None if these stages cannot be drawn: a group would have no match, or a league too many."""
    plans = tuple(
        StagePlan(
            each.number,
            each.format,
            each.house_rules,
            each.group_count,
            each.advance,
            each.wildcards,
            each.options,
            is_consolation=each.is_consolation,
            is_online=each.online,
            days_per_round=each.deadline_days,
        )
        for each in stages
    )
    for stage, size in zip(stages, field_sizes(players, plans), strict=True):
        pairs = size * (size / stage.group_count - 1) / 2 if stage.shape.is_round_robin else 0
        if size < 2 * stage.group_count or pairs * stage.legs > MOST_MATCHES:
            return None
    now = outlook(schedule_of(event))
    programme = replace(now.programme, players=players, stages=plans, jobs=sketch(players, plans))
    return replace(now, programme=programme.up_to_deadlines())
