"""Saying on a cached page that the draw may still change."""

from django import template
from django.template.loader import render_to_string

from tournament.models import Slot, Tournament

register = template.Library()


@register.filter
def is_provisional(event: Tournament) -> bool:
    """Unlike `has_fixed_draw` it does not read the clock, which a cached page could not follow."""
    if event.is_draw_fixed or event.is_begun():
        return False
    return Slot.objects.filter(group__stage__tournament=event, player__isnull=False).exists()


@register.simple_tag
def draw_notice(event: Tournament) -> str:
    return render_to_string("public/_provisional.html") if is_provisional(event) else ""
