"""How the title was decided: in one match, or over the rounds of a league."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, takewhile
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.result import Ending
from scoring.course import Step
from scoring.league import rank
from tournament.display.sheets import SheetDisplay
from tournament.formats.fixtures import Part
from tournament.models import Match
from tournament.report.display import prose
from tournament.report.display.charts import BarChart, LineChart, Series, bar_chart, line_chart
from tournament.standings import Standing

_SHORTEST_RUN_TOLD = 3
_MOST_IN_A_RACE = 4


class Row(NamedTuple):
    name: str
    # For each seat.
    points: list[int | None]
    how: str


def final_of(last: Sequence[Standing]) -> int | None:
    """The id of the match that decided the last stage, if one did."""
    standing = last[0]
    if len(last) > 1 or not standing.is_complete:
        return None
    matches = [each for each in standing.matches if each.part != Part.THIRD_PLACE]
    if len(matches) > 1 and not standing.stage.shape.is_bracket:
        return None
    matches = [each for each in matches if (each.part, each.status) != (Part.RESET, Match.Status.BYE)]
    final = max(matches, key=lambda each: each.round, default=None)
    return final.pk if final and final.status == Match.Status.FINISHED else None


class Final:
    def __init__(self, match: Match, low_wins: bool) -> None:
        self.match = match
        self.shown = SheetDisplay(match)
        self.names = match.names
        self.low_wins = low_wins
        self.course = self.shown.scorer.course

    @cached_property
    def steps(self) -> list[Step]:
        """None unless they lead to the final score, which a later entry may have overruled."""
        steps = list(self.course.steps(self.shown.reading)) if self.course else []
        return steps if steps and list(steps[-1].after) == self.match.sheet.scores else []

    def rows(self) -> list[Row]:
        return [
            Row(
                capfirst(self._name(step)),
                [
                    next((feat.points for feat in step.feats if feat.seat == seat), None)
                    for seat in range(len(step.after))
                ],
                " ".join(feat.how() for feat in step.feats),
            )
            for step in self.steps
        ]

    def chart(self) -> LineChart | BarChart | None:
        if self.course and len(self.steps) > 1:
            totals = [self.steps[0].before, *(step.after for step in self.steps)]
            series = [Series(str(seat), [each[seat.index] for each in totals]) for seat in prose.by_place(self.match)]
            return line_chart(str(self.course.chart_title), ["", *(str(step.number) for step in self.steps)], series)
        if self.match.sheet.ending == Ending.FORFEIT:
            return None
        title = _("Final scores. Lower is better.") if self.low_wins else pgettext("chart", "Final scores")
        return bar_chart(title, [(str(seat), seat.score or 0) for seat in prose.by_place(self.match)])

    def sentences(self) -> Iterator[str]:
        yield from prose.verdict(self.match)
        result = self.match.sheet.result
        if len(self.steps) < 2 or result is None or result.winner is None:
            return
        if len(self.names) == 2 and not self.low_wins and not any(self.steps[0].before):
            yield from self._the_lead(result.winner)
            yield from self._closing_run(result.winner)
        yield from self._best_feat()

    def _the_lead(self, winner: int) -> Iterator[str]:
        leads = [step.after[winner] - step.after[1 - winner] for step in self.steps]
        if leads[-1] <= 0:
            return
        if min(leads) >= 0:
            yield _("%(winner)s was never behind.") % {"winner": self.names[winner]}
            return
        worst = self.steps[leads.index(min(leads))]
        decisive = self.steps[-len(list(takewhile(lambda lead: lead > 0, reversed(leads))))]
        yield _("%(winner)s trailed %(own)d–%(other)d after %(worst)s, but took the lead for good in %(decisive)s.") % {
            "winner": self.names[winner],
            "own": worst.after[winner],
            "other": worst.after[1 - winner],
            "worst": self._name(worst),
            "decisive": self._name(decisive),
        }

    def _closing_run(self, winner: int) -> Iterator[str]:
        run = list(takewhile(lambda step: [feat.seat for feat in step.feats] == [winner], reversed(self.steps)))
        if len(run) >= _SHORTEST_RUN_TOLD:
            values = {"winner": self.names[winner], "count": len(run), "first": self._name(run[-1])}
            yield _("From %(first)s to the end, %(winner)s won %(count)d in a row.") % values

    def _best_feat(self) -> Iterator[str]:
        feats = [(feat, step) for step in self.steps for feat in step.feats]
        points = [feat.points for feat, _step in feats]
        if points and points.count(best := min(points) if self.low_wins else max(points)) == 1:
            feat, step = feats[points.index(best)]
            values = {"name": self.names[feat.seat], "points": best, "step": self._name(step)}
            yield _("The best score was %(name)s's %(points)d, in %(step)s.") % values

    def _name(self, step: Step) -> str:
        """In the middle of a sentence."""
        return str(self.course.step_name).lower() % {"number": step.number} if self.course else ""


def title_race(standing: Standing) -> LineChart | None:
    """The league points of the top few after each round, for an event that has no final."""
    by_round = defaultdict(list)
    for match in standing.matches:
        if match.meeting and standing.annulled.isdisjoint(match.players):
            by_round[match.round].append(match.meeting)
    if len(by_round) < 2:
        return None
    rounds, top = sorted(by_round), standing.table.rows[:_MOST_IN_A_RACE]
    won: dict[int, list[float]] = {row.player: [0] for row in top}
    for number in rounds:
        theirs = [meeting for meeting in by_round[number] if not won.keys().isdisjoint(meeting.players)]
        players = [*{*won, *(player for meeting in theirs for player in meeting.players)}]
        points = {row.player: row.points for row in rank(players, theirs, standing.stage.scheme).rows}
        for player, so_far in won.items():
            so_far.append(float(points[player]))
    series = [Series(str(standing.players[player]), list(accumulate(each))) for player, each in won.items()]
    is_adjusted = any(row.adjustment for row in top)
    title = _("Points after each round, before penalties and bonuses") if is_adjusted else _("Points after each round")
    return line_chart(title, ["", *map(str, rounds)], series)
