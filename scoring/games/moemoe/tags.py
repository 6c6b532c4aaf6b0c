from django import template

from scoring.games.moemoe.words import sums

register = template.Library()
register.filter(sums)
