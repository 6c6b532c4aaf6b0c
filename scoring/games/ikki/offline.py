"""Scoring Ikki Tousen without the server."""

from django.utils.translation import gettext_lazy as _

from games.ikki.match import Purpose
from scoring.fold import Kind, State
from scoring.forms import Names
from scoring.games.ikki.forms import ScoresForm, match_in
from scoring.offline import Provisions, Step, Sum, each_seat

# The page holds no rules, so it cannot see a tie, and stays at this one step.
ANY_GAME = Step(
    _("After a tie, enter the replay next. Only the tied players' scores count in it. Totals are put right later."),
    next={f"{ScoresForm.kind}:": 0},
)


def provisions(state: State, names: Names) -> Provisions:
    match = match_in(state)
    sums = {str(Kind.FORFEIT): Sum(ends_play=len(names) - len(match.absent) <= 2)}
    if state.result or match.purpose is not Purpose.GAME:
        return Provisions(state, sums)
    return Provisions(state, {ScoresForm.kind: Sum(adds=each_seat("score", names)), **sums}, [ANY_GAME])
