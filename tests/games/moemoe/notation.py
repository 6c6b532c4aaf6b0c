"""Short ways to write cards, tables and decks."""

from contextlib import contextmanager
from random import Random

import pytest

from games.errors import RuleError
from games.moemoe.bots import at_random, play_hand
from games.moemoe.cards import Attribute
from games.moemoe.deck import STAND_IN, Deck
from games.moemoe.table import Lay, Table


def pile(**counts):
    return {Attribute(key): count for key, count in counts.items()}


def cards(ids):
    return tuple(map(STAND_IN.card, ids.split()))


def lay(card, takes=""):
    return Lay(STAND_IN.card(card), cards(takes))


def table(hand, field="", stock="12-4", taken="", **rest):
    """The dealer's side of a hand that is under way."""
    return Table((cards(hand), cards("11-4")), cards(field), cards(stock), (cards(taken), ()), **rest)


def played(seed):
    return play_hand((at_random, at_random), Random(seed))


def played_until(is_wanted):
    return next(record for record in map(played, range(1000)) if is_wanted(record))


def deck_rows(**changes):
    """The stand-in's cards with names, and other attributes for some: deck_rows(c12_4="sword")."""
    changed = {key[1:].replace("_", "-"): attribute for key, attribute in changes.items()}
    return [
        row | {"name": f"娘{number}", "attribute": changed.get(row["card"], row["attribute"])}
        for number, row in enumerate(STAND_IN.as_rows(), 1)
    ]


def real_deck(**changes):
    return Deck.read(deck_rows(**changes))


@contextmanager
def refused(code, **values):
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.code == code
    assert {name: caught.value.values.get(name) for name in values} == values
