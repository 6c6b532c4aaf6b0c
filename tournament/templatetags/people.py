from django import template

from tournament.people.display.ranking import public_people

register = template.Library()


@register.simple_tag
def has_ranking() -> bool:
    return public_people().exists()
