"""The public calculator: what a pile scores, and what is one card away."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.errors import RuleError
from games.moemoe.deck import Deck, deck_in
from games.moemoe.piles import one_card_away, read_captured
from games.moemoe.rules import GlassesRule, HouseRules
from games.moemoe.yaku import score
from scoring.games.moemoe.pile_form import PileFields
from scoring.games.moemoe.rules import HouseRulesForm
from scoring.games.moemoe.words import explain


class CalculatorForm(forms.Form):
    def __init__(self, query: QueryDict, stages: Sequence[tuple[str, Data]], deck: Deck) -> None:
        super().__init__(query)
        self.rules = [HouseRules.read(rules).glasses_rule for _name, rules in stages] or [GlassesRule.OFF]
        self.pile = PileFields(self, deck)
        self.pile.add()
        if len(set(self.rules)) > 1:
            choices = [(index, name) for index, (name, _rules) in enumerate(stages)]
            self.fields["stage"] = forms.TypedChoiceField(label=_("Stage"), choices=choices, coerce=int, required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.cleaned_data["pile"] = read_captured(self.pile.value(), self.pile.deck)
            except RuleError as error:
                raise forms.ValidationError(explain(error)) from None
        return self.cleaned_data


def calculator_context(query: QueryDict, stages: Sequence[tuple[str, Data]], equipment: Data) -> dict[str, Any]:
    deck = deck_in(equipment)
    form = CalculatorForm(query, stages, deck)
    if not form.is_valid():
        return {"form": form}
    pile, rule = form.cleaned_data["pile"], form.rules[form.cleaned_data.get("stage") or 0]
    rules_form = HouseRulesForm()
    return {
        "form": form,
        "score": score(pile, rule),
        "prospects": one_card_away(pile, deck, rule),
        "rules": [(rules_form["glasses_rule"].label, rules_form.shown("glasses_rule", rule))],
    }
