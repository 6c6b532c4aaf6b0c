"""A list of the 48 cards: our stand-in, or the real one that an organiser has entered."""

import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import Any, Self

from games.contract import Data
from games.errors import Illegal, Malformed, RuleError
from games.moemoe.cards import (
    CATEGORIES,
    CATEGORY_SIZE,
    DECK_SIZE,
    MANUAL,
    Attribute,
    Card,
    Cards,
    Limits,
    Pile,
    Supply,
    count,
    pile_of,
)
from games.reading import mapping, option

LONGEST_NAME = 40
# The manual only implies these minimums, through its examples.
INFERRED = ((Attribute.GLASSES,), (Attribute.SISTER,), (Attribute.PLAIN,))


@dataclass(frozen=True)
class Deck:
    # In order of category.
    cards: Cards = field(repr=False)
    categories: tuple[str, ...] = field(repr=False)
    is_stand_in: bool = False

    @classmethod
    def read(cls, rows: Sequence[Data], is_stand_in: bool = False) -> Self:
        """From a `category`, an `attribute`, and perhaps a `card` id and a `name`, for each card."""
        by_category: dict[str, list[Data]] = {}
        for row in rows:
            by_category.setdefault(_text(mapping(row, "deck"), "category"), []).append(row)
        cards = tuple(
            _card(row, category, place)
            for category, members in enumerate(by_category.values(), 1)
            for place, row in enumerate(members, 1)
        )
        return cls(cards, tuple(by_category), is_stand_in)

    def as_rows(self) -> list[dict[str, Any]]:
        return [
            {"card": card.id, "name": card.name, "category": self.category_of(card), "attribute": card.attribute.value}
            for card in self.cards
        ]

    def category_of(self, card: Card) -> str:
        return self.categories[card.category - 1]

    def card(self, key: object) -> Card:
        """By its id, or by a name that no other card has."""
        if isinstance(key, str) and (card := self._by_key.get(key)):
            return card
        raise Malformed("unknown_card", card=str(key)[:LONGEST_NAME])

    @cached_property
    def _by_key(self) -> dict[str, Card]:
        names = Counter(card.name for card in self.cards)
        by_name = {card.name: card for card in self.cards if card.name and names[card.name] == 1}
        return by_name | {card.id: card for card in self.cards}

    @cached_property
    def pile(self) -> Pile:
        return pile_of(self.cards)

    @cached_property
    def limits(self) -> Limits:
        """The stand-in is a guess, so it never refuses a hand that the manual allows."""
        if self.is_stand_in:
            return MANUAL
        return Limits(tuple(Supply(each.attributes, count(self.pile, each.attributes)) for each in MANUAL.supplies))

    def check(self, pile: Pile) -> None:
        """Refuse a pile that cannot have come from the cards on the table."""
        for attribute, held in pile.items():
            if not self.is_stand_in and held > (most := self.pile.get(attribute, 0)):
                raise Illegal("too_many_cards", attributes=(attribute,), held=held, most=most)
        self.limits.check(pile)

    def faults(self) -> list[RuleError]:
        """Every way in which this cannot be a MoeMoe deck."""
        return self.faults_of_shape() + self._misses([each for each in MANUAL.supplies if not _is_inferred(each)])

    def doubts(self) -> list[RuleError]:
        """Where it has too few cards for one of the manual's examples."""
        return self._misses([each for each in MANUAL.supplies if _is_inferred(each)])

    def faults_of_shape(self) -> list[RuleError]:
        faults: list[RuleError] = []
        if len(self.cards) != DECK_SIZE:
            faults.append(Illegal("deck_size", cards=len(self.cards), needs=DECK_SIZE))
        if len(self.categories) != CATEGORIES:
            faults.append(Illegal("category_count", categories=len(self.categories), needs=CATEGORIES))
        for category, cards in Counter(map(self.category_of, self.cards)).items():
            if cards != CATEGORY_SIZE:
                faults.append(Illegal("category_size", category=category, cards=cards, needs=CATEGORY_SIZE))
        ids = Counter(card.id for card in self.cards)
        return faults + [Illegal("card_twice", card=key) for key, times in ids.items() if times > 1]

    def _misses(self, supplies: list[Supply]) -> list[RuleError]:
        return [
            Illegal(_code_for(supply), attributes=supply.attributes, cards=cards, needs=supply.cards)
            for supply in supplies
            if (cards := count(self.pile, supply.attributes)) < supply.cards or (supply.exact and cards > supply.cards)
        ]


def deck_in(equipment: Data) -> Deck:
    return Deck.read(equipment["deck"]) if equipment.get("deck") else STAND_IN


def _card(row: Data, category: int, place: int) -> Card:
    attribute = option(row.get("attribute"), "attribute", Attribute)
    return Card(_text(row, "card") or f"{category:02}-{place}", category, attribute, _text(row, "name"))


def _text(row: Data, key: str) -> str:
    text = str(row.get(key) or "").strip()
    if len(text) > LONGEST_NAME:
        raise Malformed("name_too_long", name=text[:LONGEST_NAME], most=LONGEST_NAME)
    return text


def _is_inferred(supply: Supply) -> bool:
    return supply.attributes in INFERRED


def _code_for(supply: Supply) -> str:
    if supply.exact:
        return "needs_exactly"
    return "examples_need" if _is_inferred(supply) else "needs_at_least"


_STAND_IN_LINES = files("games.moemoe").joinpath("stand-in-deck.csv").read_text("utf-8").splitlines()
STAND_IN = Deck.read(list(csv.DictReader(_STAND_IN_LINES)), is_stand_in=True)
