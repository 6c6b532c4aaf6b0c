from django.utils.translation import gettext_lazy as _

from scoring.games import GamePage, Preset, Scorer
from scoring.games.moemoe import forms, rules, statistics, words
from scoring.games.moemoe.calculator import calculator_context
from scoring.games.moemoe.deck import DECK
from scoring.games.moemoe.pile_form import PileForm
from scoring.games.moemoe.record_form import RecordForm
from scoring.games.moemoe.recorder import RecorderForm

SCORER = Scorer(
    key="moemoe",
    name=_("MoeMoe"),
    champion_title=_("属性王 (champion)"),
    presets=[
        Preset("standard", _("Standard"), _("The manual's rules: six turns each as dealer, and no doubling.")),
        Preset(
            "glasses-2002",
            _("Glasses 2002"),
            _("As at the first championship: glasses double the hand; two turns each as dealer, three in the finals."),
            rules={"glasses_rule": "family", "dealer_turns": 2},
            final_rules={"dealer_turns": 3},
            group_names=["黒組", "銀組"],
        ),
    ],
    rules_form=rules.HouseRulesForm,
    entry_forms=[
        forms.HandForm,
        PileForm,
        RecorderForm,
        RecordForm,
        forms.PointsForm,
        forms.DealerForm,
        forms.SoFarForm,
        forms.LastHandForm,
    ],
    next_kinds=forms.next_kinds,
    rules_context=rules.rules_context,
    highlights=statistics.highlights,
    favourites=statistics.FAVOURITE_YAKU,
    course=statistics.COURSE,
    errors=words.ERRORS,
    terms=words.TERMS,
    pages=[GamePage("calculator", _("Calculator"), calculator_context)],
    equipment=DECK,
)
