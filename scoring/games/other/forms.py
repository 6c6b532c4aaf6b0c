"""Final scores, which may be negative, and the one house rule."""

import re
import unicodedata
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.other.match import Match
from scoring.fields import WholeNumberField
from scoring.fold import Line
from scoring.forms import ForfeitForm, Names, TotalsForm, scoreline
from scoring.rules_form import LowWinsField, RulesForm

# A Japanese keyboard gives ー for the minus key, and score sheets mark a loss with a triangle.
_MINUS = re.compile(r"^\s*[ーｰ‐–—▲△]\s*")
# It gives 、 for the comma key, too.
_IN_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[,、][0-9]{3})+")


class HouseRulesForm(RulesForm):
    low_wins = LowWinsField()


class _SignedField(WholeNumberField):
    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = unicodedata.normalize("NFKC", _MINUS.sub("-", value)).strip()
            if _IN_THOUSANDS.fullmatch(value):
                value = re.sub("[,、]", "", value)
        return super().to_python(value)


class FinalScoresForm(TotalsForm):
    title = _("Final scores")
    partial = "games/other/_totals_form.html"

    @property
    def match(self) -> Match:
        return cast(Match, self.state.match)

    def add_fields(self) -> None:
        present = [(seat, name) for seat, name in enumerate(self.names) if seat not in self.match.absent]
        allowed = self.match.score_range
        for seat, name in present:
            self.fields[f"score_{seat}"] = _SignedField(label=name, min_value=allowed[0], max_value=allowed[-1])
        shared = [] if self.match.needs_winner else [("", _("Nobody: they share first place"))]
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Who won the tie?"),
            choices=[*shared, *present],
            coerce=int,
            widget=forms.RadioSelect,
            required=False,
            empty_value=None,
        )

    def clean(self) -> None:
        if self.errors:
            return
        places, winner = self._places(None), self.cleaned_data["winner"]
        if winner is None and places.count(1) > 1 and self.match.needs_winner:
            self.add_error("winner", _("The best score is tied, and this match needs a winner. Choose who won."))
        elif winner is not None and places[winner] != 1:
            message = gettext("%s does not have the best score. Check the scores, or choose again.")
            self.add_error("winner", message % self.names[winner])

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return super().initial_from(entry) | ({"winner": entry["places"].index(1)} if entry.get("places") else {})

    def entry_data(self) -> dict[str, Any]:
        places = self._places(self.cleaned_data["winner"])
        return {"scores": self._scores()} | ({} if places == self._places(None) else {"places": list(places)})

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        data = line.entry.data
        scores = scoreline(data["scores"] if line.problem else line.after.scores)
        if (data.get("places") or []).count(1) != 1:
            return gettext("Final score: %s") % scores
        values = {"scores": scores, "name": names[data["places"].index(1)]}
        return gettext("Final score: %(scores)s. %(name)s wins.") % values

    def _scores(self) -> list[int]:
        return [self.cleaned_data.get(f"score_{seat}", 0) for seat in range(len(self.names))]

    def _places(self, winner: int | None) -> tuple[int, ...]:
        return self.match.placed(self._scores(), [seat == winner for seat in range(len(self.names))])


class AbsenceForm(ForfeitForm):
    title = _("Somebody is absent")
    hint = _("If two or more are left, they play on, and the absent come last. A player left alone wins.")
