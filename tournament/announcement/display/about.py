"""What the announcement says, beyond the event's own fields."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings

from tournament.announcement.display.answers import for_the_public
from tournament.models import Stage, Tournament
from tournament.outlines import OUTLINES
from tournament.roll import Roll


@dataclass(frozen=True)
class WaysIn:
    """Where the button may lead. Neither knows of the closing time, because a public page does not read the clock."""

    on_the_server: str = ""
    in_a_static_copy: str = ""


def about(event: Tournament) -> dict[str, Any]:
    roll, is_begun = Roll(event), event.is_begun()
    is_drawn = is_begun or event.is_draw_fixed
    ways_in = WaysIn() if is_begun else _ways_in(event, roll)
    return {
        "roll": roll,
        "ways_in": ways_in,
        "is_drawn": is_drawn,
        "places_left": None if is_drawn and not ways_in.on_the_server else _places_left(roll),
        "respondents": for_the_public(roll),
        "stages": [(each, event.scorer.rules_form.summary(each.house_rules)) for each in _stages(event, roll)],
        "is_format_provisional": bool(event.outline) and not is_drawn,
    }


def _ways_in(event: Tournament, roll: Roll) -> WaysIn:
    outside = "" if event.is_draw_fixed else roll.signup.outside_form
    if not roll.signup.is_open:
        return WaysIn(outside, outside)
    own = roll.signup.get_absolute_url()
    return WaysIn(own, outside or (settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{own}"))


def _places_left(roll: Roll) -> int | None:
    """Not known while the answers to an outside form have yet to be imported."""
    signup = roll.signup
    if not signup.cap or (signup.outside_form and not signup.is_open and not roll.people):
        return None
    return max(0, signup.cap - len(roll.people))


def _stages(event: Tournament, roll: Roll) -> list[Stage]:
    """Until there are players, shaped for the field that is expected, as the timetable is. They are not saved."""
    stages = list(event.stages.all())
    if event.outline and event.players.count() < 2:
        for stage, shape in zip(
            stages, OUTLINES[event.outline].stages(roll.signup.cap or len(roll.people)), strict=False
        ):
            for name in shape.keys() & {"group_count", "advance", "rounds"}:
                setattr(stage, name, shape[name])
    return stages


def leads_with_announcement(event: Tournament) -> bool:
    """Whether a static copy should open on the announcement, because there are no standings worth showing yet."""
    if event.is_draw_fixed or event.is_begun():
        return False
    return not event.players.exists() or (hasattr(event, "signup") and bool(event.signup.outside_form))
