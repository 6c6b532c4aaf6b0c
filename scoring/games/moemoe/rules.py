"""MoeMoe's house rules as a form, and its yaku for the rules page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.moemoe.rules import LONGEST_TIME_LIMIT, MOST_DEALER_TURNS
from games.moemoe.yaku import YAKU
from scoring.fields import WholeNumberField
from scoring.games.moemoe.words import YAKU_NAMES
from scoring.rules_form import RulesForm, TimeLimitField

NEEDS = {
    "three_moe": _("3 moe cards, without the rain card"),
    "rainy_four_moe": _("4 moe cards, with the rain card"),
    "four_moe": _("4 moe cards, without the rain card"),
    "five_moe": _("All 5 moe cards"),
    "glasses": _("5 cards of the glasses family"),
    "kansai_glasses": _("All 3 Kansai glasses. Replaces “glasses”."),
    "sisters": _("5 cards of the sister family"),
    "step_and_blood_sisters": _("All 3 step and blood sisters. Replaces “sisters”."),
    "sword": _("3 sword cards. Adds to “fantasy”."),
    "ears": _("3 ears cards. Adds to “fantasy”."),
    "miko": _("3 miko cards. Adds to “fantasy”."),
    "fantasy": _("5 cards of the fantasy family"),
    "plain": _("7 plain cards. Men count."),
    "otoko": _("3 men. Scores nothing, but you may stop and win the hand."),
}


class HouseRulesForm(RulesForm):
    glasses_rule = forms.ChoiceField(
        label=_("Glasses rule"),
        choices=[
            ("off", _("Off")),
            ("family", _("“Glasses” or “Kansai glasses” doubles the hand")),
            ("named", _("Only “glasses” doubles the hand")),
        ],
    )
    dealer_turns = WholeNumberField(label=_("Turns each as dealer"), min_value=1, max_value=MOST_DEALER_TURNS)
    dealer_turn = forms.ChoiceField(
        label=_("A dealer who wins"),
        choices=[("run", _("Deals again in the same turn")), ("hand", _("Passes the deal all the same"))],
    )
    time_limit = TimeLimitField(LONGEST_TIME_LIMIT)


def rules_context(rules: Data) -> dict[str, Any]:
    return {"yaku_list": [(YAKU_NAMES[key], NEEDS[key], yaku) for key, yaku in YAKU.items()]}
