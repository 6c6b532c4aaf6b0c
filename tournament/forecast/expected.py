"""An event that takes sign-ups has no players until its draw, so it is planned for the field that it expects."""

from dataclasses import replace

from tournament.formats import FORMATS
from tournament.formats.league import MOST_MATCHES
from tournament.models import SignUp, Tournament
from tournament.outlines import OUTLINES
from tournament.planning.programme import Programme, StagePlan
from tournament.planning.sketch import field_sizes, sketch


def with_expected_field(programme: Programme, event: Tournament) -> Programme:
    """For its number of places or, without one, for those who have signed up so far."""
    signup = SignUp.objects.filter(tournament=event).first() if programme.players < 2 else None
    if signup is None:
        return programme
    players = signup.cap or event.registrations.count()
    stages = _fitted(programme.stages, event.outline, players)
    if not all(map(_can_be_drawn, stages, field_sizes(players, stages))):
        return programme
    return replace(programme, players=players, stages=stages, jobs=sketch(players, stages), is_expected=True)


def _fitted(stages: tuple[StagePlan, ...], outline: str, players: int) -> tuple[StagePlan, ...]:
    """As the draw would shape them."""
    if not outline:
        return stages
    return tuple(
        replace(
            stage,
            groups=shape.get("group_count", 1),
            advance=shape.get("advance", 1),
            options=replace(stage.options, rounds=shape.get("rounds", 1)),
        )
        for stage, shape in zip(stages, OUTLINES[outline].stages(players), strict=False)
    )


def _can_be_drawn(stage: StagePlan, players: int) -> bool:
    pairs = players * (players / stage.groups - 1) / 2 if FORMATS[stage.format].is_round_robin else 0
    return players >= 2 * stage.groups and pairs * stage.options.legs <= MOST_MATCHES
