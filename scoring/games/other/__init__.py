from django.utils.translation import gettext_lazy as _

from scoring.fold import Kind
from scoring.games import Preset, Scorer
from scoring.games.other import forms

SCORER = Scorer(
    key="other",
    name=_("Another game"),
    champion_title=_("Champion"),
    presets=[Preset("other", _("Another game"), _("Any game for two to six, by its final scores."))],
    rules_form=forms.HouseRulesForm,
    entry_forms=[forms.FinalScoresForm, forms.AbsenceForm],
    next_kinds=lambda state: [Kind.TOTALS],
    errors={"not_among_level": _("The winner must be one of the players who are level for first.")},
    is_named_by_event=True,
)
