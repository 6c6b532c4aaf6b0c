from django import template

from scoring.spreadsheets.writer import display_width
from tournament.display import addresses, slides, tiebreaks

register = template.Library()

register.filter(slides.standings_slides)
register.filter(slides.bracket_slides)
register.filter(tiebreaks.signed)
register.simple_tag(addresses.address_warning)
register.simple_tag(addresses.cards_warning)


@register.filter
def fit(name: object) -> str:
    """A class that shrinks a long name on the projector, where cutting it short could make two players alike."""
    width = display_width(str(name))
    return "is-very-long" if width > 14 else "is-long" if width > 9 else ""


@register.filter
def count_to(last: int, first: int = 1) -> range:
    return range(first, last + 1)
