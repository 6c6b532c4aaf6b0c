"""Ikki Tousen without the server: scores are added up as typed, and the referee says which deals are replays."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.ikki.match import Match, Purpose
from scoring.fold import Kind, State
from scoring.forms import Names
from scoring.games.ikki.forms import ScoresForm, match_in
from scoring.offline import Provisions, Step, Sum, each_seat


class AnyDealForm(ScoresForm):
    """Only ever shown. What it sends is read by the form for whichever deal is due when it arrives."""

    partial = "games/ikki/_offline_form.html"

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["is_replay"] = forms.BooleanField(label=_("This is a replay after a tie"))
        for field in self.fields.values():
            field.required = False


def provisions(state: State, names: Names) -> Provisions:
    match = match_in(state)
    zeros = (0,) * len(names)
    blank = Match(match.rules, match.needs_winner, scores=zeros, wins=zeros, princesses=zeros, absent=match.absent)
    return Provisions(
        State(blank),
        sums={
            ScoresForm.kind: Sum(adds=each_seat("score", names), unless="is_replay"),
            Kind.FORFEIT: Sum(ends_play=len(names) - len(match.absent) <= 2),
        },
        course=[Step("", adds_nothing=match.purpose is not Purpose.GAME)],
        forms=[AnyDealForm],
    )
