"""Cards, their attributes and families, and how many of each a deck can hold."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.errors import Illegal

CATEGORIES = 12
CATEGORY_SIZE = 4
DECK_SIZE = CATEGORIES * CATEGORY_SIZE


class Attribute(StrEnum):
    MOE = "moe"
    RAIN = "rain"
    GLASSES = "glasses"
    KANSAI = "kansai"
    SISTER = "sister"
    STEP_SISTER = "step_sister"
    BLOOD_SISTER = "blood_sister"
    SWORD = "sword"
    EARS = "ears"
    MIKO = "miko"
    FANTASY = "fantasy"
    PLAIN = "plain"
    MAN = "man"


class Card(NamedTuple):
    """It matches by its category, which counts from 1, and scores by its attribute."""

    id: str
    category: int
    attribute: Attribute
    name: str = ""

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


Cards = tuple[Card, ...]
# Scoring needs only how many cards of each attribute were captured.
Pile = Mapping[Attribute, int]
Attributes = tuple[Attribute, ...]

MOE_FAMILY = (Attribute.MOE, Attribute.RAIN)
GLASSES_FAMILY = (Attribute.GLASSES, Attribute.KANSAI)
STEP_AND_BLOOD = (Attribute.STEP_SISTER, Attribute.BLOOD_SISTER)
SISTER_FAMILY = (Attribute.SISTER, *STEP_AND_BLOOD)
FANTASY_FAMILY = (Attribute.FANTASY, Attribute.SWORD, Attribute.EARS, Attribute.MIKO)
PLAIN_FAMILY = (Attribute.PLAIN, Attribute.MAN)
FAMILIES = (MOE_FAMILY, GLASSES_FAMILY, SISTER_FAMILY, FANTASY_FAMILY, PLAIN_FAMILY)


def count(pile: Pile, attributes: Attributes) -> int:
    return sum(pile.get(attribute, 0) for attribute in attributes)


def pile_of(cards: Iterable[Card]) -> Pile:
    return Counter(card.attribute for card in cards)


@dataclass(frozen=True)
class Supply:
    """How many cards of some attributes a deck is known to hold: exactly so many, or at least."""

    attributes: Attributes
    cards: int
    exact: bool = True


@dataclass(frozen=True)
class Limits:
    supplies: tuple[Supply, ...]

    @property
    def spare(self) -> int:
        """Cards that could be of any attribute whose number is not exact."""
        return DECK_SIZE - sum(supply.cards for supply in self.supplies)

    def most(self, supply: Supply) -> int:
        return supply.cards if supply.exact else supply.cards + self.spare

    def check(self, pile: Pile) -> None:
        """Refuse a pile that no deck within these limits could hold."""
        spare_needed = 0
        for supply in self.supplies:
            held = count(pile, supply.attributes)
            if held > self.most(supply):
                raise Illegal("too_many_cards", attributes=supply.attributes, held=held, most=self.most(supply))
            spare_needed += max(0, held - supply.cards)
        if spare_needed > self.spare:
            raise Illegal("no_such_deck", cards=DECK_SIZE - self.spare + spare_needed, most=DECK_SIZE)

    def fullest_pile(self) -> Counter[Attribute]:
        """The known cards, without the spare ones."""
        return Counter({supply.attributes[0]: supply.cards for supply in self.supplies})


# The card list was never published. This is all that the manual says or implies about it.
MANUAL = Limits(
    (
        Supply((Attribute.MOE,), 4),
        Supply((Attribute.RAIN,), 1),
        Supply((Attribute.GLASSES,), 4, exact=False),
        Supply((Attribute.KANSAI,), 3),
        Supply((Attribute.SISTER,), 5, exact=False),
        Supply(STEP_AND_BLOOD, 3),
        Supply((Attribute.FANTASY,), 0, exact=False),
        Supply((Attribute.SWORD,), 3, exact=False),
        Supply((Attribute.EARS,), 3, exact=False),
        Supply((Attribute.MIKO,), 3, exact=False),
        Supply((Attribute.PLAIN,), 7, exact=False),
        Supply((Attribute.MAN,), 3, exact=False),
    )
)
