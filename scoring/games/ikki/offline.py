"""Ikki Tousen without the server: scores are added up as typed, and a tie for the lowest brings a replay."""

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


def blank(state: State) -> Match:
    match = match_in(state)
    zeros = (0,) * len(match.scores)
    return Match(match.rules, match.needs_winner, scores=zeros, wins=zeros, princesses=zeros, absent=match.absent)


def position(state: State) -> str:
    return "over" if state.result else match_in(state).purpose


def sums(state: State, names: Names) -> dict[str, Sum]:
    deal = Sum(
        adds=each_seat("score", names),
        unless="is_replay",
        extra=Purpose.REPLAY,
        extra_if_lowest_ties=True,
        word=Purpose.GAME,
        counts=True,
        if_empty=_("Type the score of everyone who played."),
    )
    return {ScoresForm.kind: deal, Kind.FORFEIT: Sum(ends_play=len(names) - len(match_in(state).absent) <= 2)}


def provisions(state: State, names: Names) -> Provisions:
    steps = [Step("", adds_nothing=purpose is not Purpose.GAME, position=purpose) for purpose in Purpose]
    steps.append(Step("", is_over=True, position="over"))
    return Provisions(
        State(blank(state)),
        course=sorted(steps, key=lambda step: step.position != position(state)),
        forms=[AnyDealForm],
        titles={
            Purpose.GAME: _("Game %(number)s"),
            Purpose.REPLAY: _("Replay of game %(number)s"),
            Purpose.DECIDER: _("Deciding game"),
        },
    )
