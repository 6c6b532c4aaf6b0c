from django.utils.translation import gettext_lazy as _

from scoring.games import Preset, Scorer
from scoring.games.ikki import endings, forms, rules, statistics, words

SCORER = Scorer(
    key="ikki",
    name=_("Ikki Tousen"),
    champion_title=_("Champion"),
    presets=[
        Preset(
            "ikki-tables",
            _("Ikki Tousen at tables"),
            _("Rounds at tables of three or more, then a final table. One game a table, and three in the final."),
            final_rules={"games": 3},
            outline="tables",
        ),
        Preset(
            "ikki-head-to-head",
            _("Ikki Tousen head to head"),
            _("Leagues of two-player matches, then finals. Three games a match, and five in the finals."),
            rules={"games": 3},
            final_rules={"games": 5},
        ),
    ],
    rules_form=rules.HouseRulesForm,
    entry_forms=[
        forms.ScoresForm,
        forms.CardsForm,
        forms.RowsForm,
        endings.PlacedTotalsForm,
        endings.StopGameForm,
        endings.AbsenceForm,
        endings.LevelDecisionForm,
    ],
    next_kinds=lambda state: [forms.ScoresForm.kind],
    rules_context=rules.rules_context,
    highlights=statistics.highlights,
    course=statistics.COURSE,
    errors=words.ERRORS,
    terms=words.TERMS,
)
