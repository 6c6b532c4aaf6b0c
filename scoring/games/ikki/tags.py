from typing import NamedTuple

from django import template

from games.ikki.row import Run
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
