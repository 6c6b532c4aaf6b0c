from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext as _

from games.contract import Data
from games.ikki.match import Deal
from games.ikki.row import Run
from scoring.deal_check import deal_check
from scoring.games.ikki.words import deal_heading, next_heading

register = template.Library()
register.filter(deal_heading)
register.filter(next_heading)


class Card(NamedTuple):
    number: int
    # When it was turned up, from 1. Never, if it was left face down; twice, if the hyper card turned it back.
    turns: list[int]


@register.filter
def cards(run: Run) -> list[Card]:
    return [
        Card(number, [turn for turn, flipped in enumerate(run.flips, 1) if flipped == position])
        for position, number in enumerate(run.row, 1)
    ]


@register.inclusion_tag("games/_deal_check.html")
def check_of_rows(entry: Data, deal: Deal, number: int) -> dict[str, Any]:
    rows = {f"{seat}:": [[str(card)] for card in play.run.row] for seat, play in deal.plays.items() if play.run}
    rule = _("Each row runs from the left in ascending order of the SHA-256 of “SEED:SEAT:NUMBER”. Seats count from 0.")
    return deal_check(entry, rows, rule) | {"number": number}
