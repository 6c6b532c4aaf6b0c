"""Fields for one player's row."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.errors import RuleError
from games.ikki.entries import read_row, read_score
from games.ikki.row import ALWAYS_UP, ATHLETES
from scoring.fields import WholeNumberField
from scoring.games.ikki.words import ERRORS
from scoring.wording import explain

NONE_DOWN = 0
SEPARATORS = " ,.-/、。・"


class ScoreField(WholeNumberField):
    def __init__(self, label: str, games: int = 1) -> None:
        super().__init__(label=label, min_value=0, max_value=9999)
        self.games = games

    def clean(self, value: Any) -> int:
        try:
            return read_score(super().clean(value), self.games)
        except RuleError as error:
            raise forms.ValidationError(explain(error, ERRORS)) from None


class FaceDownField(forms.TypedMultipleChoiceField):
    """A cleared row needs its own tap, or a player whom the referee skipped would win with 0."""

    def __init__(self, label: str) -> None:
        choices = [(card, str(card)) for card in ATHLETES if card != ALWAYS_UP]
        super().__init__(
            label=label,
            choices=[*choices, (NONE_DOWN, _("All up"))],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Tap the cards left face down, or “All up”.")},
        )

    def clean(self, value: Any) -> list[int]:
        cards = set(super().clean(value))
        if NONE_DOWN in cards and len(cards) > 1:
            raise forms.ValidationError(_("Choose either some cards or “All up”, not both."))
        return sorted(cards - {NONE_DOWN})


class RowField(forms.CharField):
    def __init__(self, label: str) -> None:
        attrs = {"inputmode": "numeric", "autocomplete": "off", "class": "form-control"}
        super().__init__(label=label, max_length=40, widget=forms.TextInput(attrs))

    def clean(self, value: Any) -> list[int]:
        text = unicodedata.normalize("NFKC", super().clean(value))
        digits = [character for character in text if character not in SEPARATORS]
        if len(digits) != len(ATHLETES) or not set(digits) <= set("123456789"):
            raise forms.ValidationError(_("Type the nine cards from left to right, such as 294713685."))
        try:
            return list(read_row([int(digit) for digit in digits]))
        except RuleError as error:
            raise forms.ValidationError(explain(error, ERRORS)) from None
