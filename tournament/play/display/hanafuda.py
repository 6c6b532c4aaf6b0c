"""Which hanafuda card stands for each card of the stand-in deck."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.moemoe.cards import Card
from games.moemoe.deck import STAND_IN

KASU = pgettext_lazy("hanafuda", "kasu")
POEM = pgettext_lazy("hanafuda", "poem ribbon")
RED = pgettext_lazy("hanafuda", "red ribbon")
BLUE = pgettext_lazy("hanafuda", "blue ribbon")

# Each month's flower, and its cards from the highest down, which is the order of the stand-in deck.
MONTHS = (
    (pgettext_lazy("hanafuda", "Pine"), (pgettext_lazy("hanafuda", "crane"), POEM, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Plum"), (pgettext_lazy("hanafuda", "warbler"), POEM, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Cherry"), (pgettext_lazy("hanafuda", "curtain"), POEM, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Wisteria"), (pgettext_lazy("hanafuda", "cuckoo"), RED, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Iris"), (pgettext_lazy("hanafuda", "bridge"), RED, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Peony"), (pgettext_lazy("hanafuda", "butterflies"), BLUE, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Bush clover"), (pgettext_lazy("hanafuda", "boar"), RED, KASU, KASU)),
    (
        pgettext_lazy("hanafuda", "Pampas"),
        (pgettext_lazy("hanafuda", "moon"), pgettext_lazy("hanafuda", "geese"), KASU, KASU),
    ),
    (pgettext_lazy("hanafuda", "Chrysanthemum"), (pgettext_lazy("hanafuda", "sake cup"), BLUE, KASU, KASU)),
    (pgettext_lazy("hanafuda", "Maple"), (pgettext_lazy("hanafuda", "deer"), BLUE, KASU, KASU)),
    (
        pgettext_lazy("hanafuda", "Willow"),
        (pgettext_lazy("hanafuda", "rain man"), pgettext_lazy("hanafuda", "swallow"), RED, KASU),
    ),
    (
        pgettext_lazy("hanafuda", "Paulownia"),
        (pgettext_lazy("hanafuda", "phoenix"), pgettext_lazy("hanafuda", "yellow kasu"), KASU, KASU),
    ),
)


class Counterpart(NamedTuple):
    name: StrOrPromise
    card: Card
    # It looks like another card of its month, and scores differently.
    needs_mark: bool


class Month(NamedTuple):
    flower: StrOrPromise
    cards: list[Counterpart]


def hanafuda_chart() -> list[Month]:
    return [Month(flower, _counterparts(month, names)) for month, (flower, names) in enumerate(MONTHS, 1)]


def _counterparts(month: int, names: tuple[StrOrPromise, ...]) -> list[Counterpart]:
    cards = [card for card in STAND_IN.cards if card.category == month]
    return [
        Counterpart(name, card, needs_mark=name is KASU and card.attribute is not cards[-1].attribute)
        for name, card in zip(names, cards, strict=True)
    ]
