from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext

from tournament.display import rounds, timing, zones
from tournament.models import Tournament

register = template.Library()
register.filter(zones.zone_name)
register.simple_tag(timing.round_clock)
register.simple_tag(rounds.break_ends_at)
register.simple_tag(timing.clock_of)
register.simple_tag(timing.match_clock)
register.simple_tag(timing.is_last_hand_written)


@register.filter
def hours(minutes: int) -> str:
    if minutes < 60:
        return gettext("%d minutes") % minutes
    return gettext("%(hours)d h %(minutes)02d min") % {"hours": minutes // 60, "minutes": minutes % 60}


@register.filter
def moment(time: datetime, event: Tournament) -> str:
    """A time of day in the event's zone, with the date if that is not the event's own."""
    local = time.astimezone(event.zone)
    schedule = getattr(event, "schedule", None)
    return date_format(local, "n/j H:i" if schedule and schedule.day not in (None, local.date()) else "H:i")
