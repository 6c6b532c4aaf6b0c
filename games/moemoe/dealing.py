"""Before the first move: who deals, and the deal."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.errors import Illegal
from games.moemoe.cards import CATEGORY_SIZE, GLASSES_FAMILY, Card
from games.moemoe.deck import Deck
from games.moemoe.table import HAND_SIZE, Table
from games.seeds import shuffled

# Two hands and the field.
DEALT = 3 * HAND_SIZE


def first_dealer(deck: Deck, random: Random) -> int:
    """Both draw a card, until exactly one of them draws glasses."""
    while True:
        has_glasses = [card.attribute in GLASSES_FAMILY for card in random.sample(deck.cards, 2)]
        if has_glasses.count(True) == 1:
            return has_glasses.index(True)


def deal(deck: Deck, random: Random) -> Table:
    cards = list(deck.cards)
    while True:
        random.shuffle(cards)
        table = lay_out(cards)
        if not needs_redeal(table.field):
            return table


def deal_from(seed: str, deck: Deck) -> Table:
    return lay_out([deck.card(key) for key in shuffled((card.id for card in deck.cards), seed)])


def lay_out(cards: Sequence[Card]) -> Table:
    """The dealer's hand, the other hand, the field, and then the stock."""
    first, second, field = (tuple(cards[start : start + HAND_SIZE]) for start in range(0, DEALT, HAND_SIZE))
    return Table((first, second), field, tuple(cards[DEALT:]))


def needs_redeal(field: Sequence[Card]) -> bool:
    """Nothing could ever take a whole category that lies on the field."""
    return CATEGORY_SIZE in Counter([card.category for card in field]).values()


def check_deal(table: Table, deck: Deck) -> None:
    dealt = (*table.hands[0], *table.hands[1], *table.field, *table.stock)
    if len(set(dealt)) < len(deck.cards):
        twice = tuple(card for card, times in Counter(dealt).items() if times > 1)
        raise Illegal("not_the_deck", twice=twice, missing=tuple(card for card in deck.cards if card not in dealt))
    if needs_redeal(table.field):
        raise Illegal("needs_redeal")
