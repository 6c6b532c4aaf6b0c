"""A captured pile in a form: a counter for each attribute, or the cards themselves once the real deck is known."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.moemoe.cards import DECK_SIZE, FAMILIES, MANUAL, Attribute, Card
from games.moemoe.deck import Deck
from scoring.fields import WholeNumberField
from scoring.games.moemoe.forms import HandEntryForm
from scoring.games.moemoe.words import ATTRIBUTE_NAMES


@dataclass(frozen=True)
class PileFields:
    """The part of a form that `_pile.html` draws."""

    form: forms.Form
    deck: Deck

    def add(self) -> None:
        if not self.deck.is_stand_in:
            choices = [(card.id, card.id) for card in self.deck.cards]
            self.form.fields["cards"] = forms.MultipleChoiceField(choices=choices, required=False)
            return
        for attribute in Attribute:
            field = WholeNumberField(label=ATTRIBUTE_NAMES[attribute], required=False, min_value=0, max_value=DECK_SIZE)
            field.widget.attrs |= {"placeholder": "0", "data-most": _most_of(attribute)}
            self.form.fields[attribute] = field

    def value(self) -> list[str] | dict[str, int]:
        data = self.form.cleaned_data
        if not self.deck.is_stand_in:
            return list(data["cards"])
        return {attribute.value: data[attribute] for attribute in Attribute if data[attribute]}

    def counters(self) -> list[list[forms.BoundField]]:
        return [[self.form[attribute] for attribute in family] for family in FAMILIES]

    def cards(self) -> list[list[Card]]:
        """By family, as players lay out their piles."""
        return [[card for each in family for card in self.deck.cards if card.attribute is each] for family in FAMILIES]

    def chosen(self) -> list[str]:
        return self.form["cards"].value() or []


def _most_of(attribute: Attribute) -> int:
    return next(MANUAL.most(supply) for supply in MANUAL.supplies if attribute in supply.attributes)


class PileForm(HandEntryForm):
    kind = "pile"
    title = _("Hand by its pile")
    hint = _("Enter the cards that the winner has taken, and the yaku are worked out.")
    button = _("Save the hand")
    partial = "games/moemoe/_pile_form.html"
    previews = True

    def add_fields(self) -> None:
        self.fields["winner"] = self.seat_field(_("Who won the hand?"))
        self.fields["winner"].error_messages["required"] = _("Choose who won the hand.")
        self.pile = PileFields(self, self.deck)
        self.pile.add()

    def initial_from(self, entry: Data) -> dict[str, Any]:
        pile = entry["pile"]
        return {"winner": entry["winner"], **({"cards": pile} if isinstance(pile, list) else pile)}

    def entry_data(self) -> dict[str, Any]:
        return {"winner": self.cleaned_data["winner"], "pile": self.pile.value()}
