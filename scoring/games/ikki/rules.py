"""Ikki Tousen's house rules as a form, and its worked example for the rules page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.ikki.row import Side, play_row
from games.ikki.rules import LONGEST_TIME_LIMIT, MOST_GAMES
from scoring.fields import WholeNumberField
from scoring.rules_form import RulesForm, TimeLimitField

EXAMPLE_ROW = (2, 9, 4, 7, 1, 3, 6, 8, 5)


class HouseRulesForm(RulesForm):
    games = WholeNumberField(label=_("Games in a match"), min_value=1, max_value=MOST_GAMES)
    hyper_card = forms.ChoiceField(
        label=_("Hyper card"),
        choices=[("allowed", _("Allowed, for a stake of two princesses")), ("forbidden", _("Not allowed"))],
    )
    time_limit = TimeLimitField(LONGEST_TIME_LIMIT)


def rules_context(rules: Data) -> dict[str, Any]:
    return {"plain_run": play_row(EXAMPLE_ROW, Side.RIGHT), "hyper_run": play_row(EXAMPLE_ROW, Side.RIGHT, hyper=True)}
