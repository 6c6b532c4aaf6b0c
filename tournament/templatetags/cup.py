from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import template

from scoring.forms import scoreline
from scoring.league import Exact, exact, plain_number
from tournament.models import Match, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.placings import winners
from tournament.views.access import Official

register = template.Library()
register.filter("scoreline", lambda scores: scoreline(scores or ()))

register.simple_tag(winners)


@register.filter
def at(values: Sequence[Any], index: int) -> Any:
    return values[index]


@register.filter
def plain(number: Decimal | Exact) -> int | float:
    """3 and 0.5, not 3.0 and 1/2."""
    return plain_number(exact(number))


@register.simple_tag
def reported_matches(event: Tournament, official: Official | None) -> MatchQuerySet:
    """On an organiser's page there is no official, and every match is theirs."""
    matches = official.matches() if official else Match.objects.of(event)
    return matches.filter(status=Match.Status.REPORTED).for_display()[:40]
