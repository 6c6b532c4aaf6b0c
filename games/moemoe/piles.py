"""A captured pile: reading one, and what one more card would make of it."""

from collections import Counter
from dataclasses import dataclass

from games.errors import Illegal
from games.moemoe.bounds import check_captures, check_size
from games.moemoe.cards import DECK_SIZE, Attribute, Pile, pile_of
from games.moemoe.deck import Deck
from games.moemoe.rules import GlassesRule
from games.moemoe.yaku import Item, score
from games.reading import mapping, option, whole


@dataclass(frozen=True)
class Prospect:
    """One more card of this attribute makes or raises these yaku, and brings the pile to these points."""

    attribute: Attribute
    items: tuple[Item, ...]
    points: int


def read_pile(value: object, deck: Deck) -> Pile:
    """From a count for each attribute, or from a list of cards."""
    if isinstance(value, list):
        cards = Counter(map(deck.card, value))
        if twice := [card for card, times in cards.items() if times > 1]:
            raise Illegal("card_twice", card=str(twice[0]))
        return pile_of(cards)
    counts = mapping(value, "pile")
    pile = {option(key, "pile", Attribute): whole(held, key, 0, DECK_SIZE) for key, held in counts.items()}
    deck.check(pile)
    return pile


def read_captured(value: object, deck: Deck) -> Pile:
    """A pile that one player can have taken in one hand."""
    pile = read_pile(value, deck)
    check_size(pile)
    # The stand-in's categories are a guess.
    if isinstance(value, list) and not deck.is_stand_in:
        check_captures([deck.card(key) for key in value])
    return pile


def one_card_away(pile: Pile, deck: Deck, glasses_rule: GlassesRule) -> list[Prospect]:
    """The best first."""
    held, prospects = score(pile).items, []
    for attribute in Attribute:
        larger = {**pile, attribute: pile.get(attribute, 0) + 1}
        scored = score(larger, glasses_rule)
        if (gained := tuple(item for item in scored.items if item not in held)) and _is_possible(larger, deck):
            prospects.append(Prospect(attribute, gained, scored.points))
    return sorted(prospects, key=lambda prospect: -prospect.points)


def _is_possible(pile: Pile, deck: Deck) -> bool:
    try:
        deck.check(pile)
        check_size(pile)
    except Illegal:
        return False
    return True
