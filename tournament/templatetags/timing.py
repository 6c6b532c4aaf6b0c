from django import template

from tournament.display import timing

register = template.Library()
register.simple_tag(timing.round_clock)
