"""The common ways to end a match, as they go at an Ikki Tousen table."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.contract import Data
from games.result import places_by
from scoring.fold import Line
from scoring.forms import DecisionForm, ForfeitForm, Names, StopForm, TotalsForm, scoreline
from scoring.games.ikki.fields import ScoreField
from scoring.games.ikki.forms import match_in


class PlacedTotalsForm(TotalsForm):
    """Asks who won as well, because totals show neither a replay nor the games won."""

    hint = _("A match of one game counts as one princess from each loser. In a longer one, no princesses are counted.")
    partial = "games/ikki/_totals_form.html"

    def add_fields(self) -> None:
        match = match_in(self.state)
        games = match.rules.games
        for seat, name in enumerate(self.names):
            self.fields[f"score_{seat}"] = field = ScoreField(name, games)
            if seat in match.absent:
                field.initial = match.total_on_leaving(seat)
        label = _("Who won the match?") if games > 1 else _("If the lowest score is tied, who won the replay?")
        self.fields["winner"] = self.seat_field(label, required=games > 1)

    def clean(self) -> None:
        if self.errors or self.cleaned_data["winner"] is not None:
            return
        absent = match_in(self.state).absent
        scores = [score for seat, score in enumerate(self.for_each_seat("score")) if seat not in absent]
        if scores.count(min(scores)) > 1:
            self.add_error("winner", _("A tie for lowest is replayed. Choose who won the replay."))

    def initial_from(self, entry: Data) -> dict[str, Any]:
        return super().initial_from(entry) | ({"winner": entry["places"].index(1)} if entry.get("places") else {})

    def entry_data(self) -> dict[str, Any]:
        scores, winner = self.for_each_seat("score"), self.cleaned_data["winner"]
        if winner is None:
            return {"scores": scores}
        merits = [1 if seat == winner else -score for seat, score in enumerate(scores)]
        return {"scores": scores, "places": list(places_by(merits))}

    @classmethod
    def describe(cls, line: Line, names: Names) -> str:
        data = line.entry.data
        if not data.get("places"):
            return super().describe(line, names)
        values = {"scores": scoreline(data["scores"]), "name": names[data["places"].index(1)]}
        return gettext("Final score: %(scores)s. %(name)s wins.") % values


class StopGameForm(StopForm):
    hint = _("Time is up. The game in play has no winner. Games won, then the lower total, decide the match.")


class AbsenceForm(ForfeitForm):
    title = _("Somebody is absent")
    hint = _("If two or more are left, they play on, and the absent come last. A player left alone wins.")


class LevelDecisionForm(DecisionForm):
    def add_fields(self) -> None:
        super().add_fields()
        level = [(seat, self.names[seat]) for seat, place in enumerate(match_in(self.state).places) if place == 1]
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winner"), choices=level, coerce=int, widget=forms.RadioSelect
        )
