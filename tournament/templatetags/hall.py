from django import template

from tournament.display import addresses, slides, tiebreaks

register = template.Library()

register.filter(slides.standings_slides)
register.filter(slides.bracket_slides)
register.filter(tiebreaks.signed)
register.simple_tag(addresses.address_warning)


@register.filter
def count_to(last: int, first: int = 1) -> range:
    return range(first, last + 1)
