"""The event's best hands and other records, from its finished matches."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

from django.core.cache import cache
from django.utils.translation import get_language

from games.result import Ending
from scoring.course import Feat
from scoring.fold import Reading
from scoring.forms import Names
from scoring.highlights import Highlight
from tournament.digests import fingerprint
from tournament.display.panels import KEEP_SECONDS
from tournament.display.statistics import readings, records_must_wait, with_detail
from tournament.models import Match, Tournament
from tournament.models.matches import MatchQuerySet

_MOST_FEATS = 5
_MOST_MARGINS = 3


class BestFeat(NamedTuple):
    place: int
    name: str
    points: int
    how: str
    match: Match
    # Such as "Hand 4".
    step: str


@dataclass(frozen=True)
class Records:
    feats: list[BestFeat] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)
    widest_wins: list[Match] = field(default_factory=list)
    # Some matches have only their totals, so the feats are not from all of them.
    is_partial: bool = False
    must_wait: bool = False

    def __bool__(self) -> bool:
        return bool(self.feats or self.highlights or self.widest_wins)


class _Candidate(NamedTuple):
    feat: Feat
    name: str
    sheet: int
    step: int


def records_of(event: Tournament, low_wins: bool) -> Records:
    """Every sheet is played through again, so the answer is kept while the results stand, as commentary is written."""
    if records_must_wait(event):
        return Records(must_wait=True)
    finished = Match.objects.of(event).not_annulled().filter(status=Match.Status.FINISHED)
    sheets = list(finished.values_list("sheet", "sheet__scores", "sheet__ending", "sheet__version"))
    names = event.players.values_list("pk", "name"), event.stages.values_list("name", "groups__name")
    key, source = f"records:{event.uuid}:{get_language()}", fingerprint(sheets, *map(list, names))
    if (kept := cache.get(key)) and kept[0] == source:
        return kept[1]  # type: ignore[no-any-return]
    # A low total is won game by game, so the gap between two totals says little.
    margins = {} if low_wins else {sheet: _margin(scores, ending) for sheet, scores, ending, _version in sheets}
    widest = nlargest(_MOST_MARGINS, filter(margins.get, margins), key=margins.__getitem__)
    is_partial = finished.exclude(sheet__ending=Ending.FORFEIT).exclude(pk__in=with_detail(event)).exists()
    records = Records(*_from_detail(event, finished, low_wins), list(_matches(finished, widest).values()), is_partial)
    cache.set(key, (source, records), KEEP_SECONDS)
    return records


def _margin(scores: list[int], ending: str) -> int:
    return abs(scores[0] - scores[1]) if len(scores) == 2 and ending != Ending.FORFEIT else 0


def _from_detail(event: Tournament, finished: MatchQuerySet, low_wins: bool) -> tuple[list[BestFeat], list[Highlight]]:
    if (course := event.scorer.course) is None:
        return [], []
    best: list[_Candidate] = []

    def noting_feats() -> Iterator[tuple[Names, Reading]]:
        """One pass serves both, and holds one sheet at a time."""
        for sheet, names, reading in readings(with_detail(event) & finished):
            steps = course.steps(reading)
            best.extend(_Candidate(each, names[each.seat], sheet, step.number) for step in steps for each in step.feats)
            best.sort(key=lambda each: each.feat.points if low_wins else -each.feat.points)
            del best[_MOST_FEATS:]
            yield names, reading

    # A game's first highlight is its best feat, which the longer list repeats.
    highlights = event.scorer.highlights(noting_feats())[1 if best else 0 :]
    matches, points = _matches(finished, [each.sheet for each in best]), [each.feat.points for each in best]
    return [
        BestFeat(
            points.index(feat.points) + 1,
            name,
            feat.points,
            feat.how(),
            match,
            str(course.step_name) % {"number": step},
        )
        for feat, name, sheet, step in best
        if (match := matches.get(sheet))
    ], highlights


def _matches(finished: MatchQuerySet, sheets: list[int]) -> dict[int, Match]:
    """By sheet, in that order. One that has been reopened meanwhile is left out."""
    found = {match.sheet_id: match for match in finished.filter(sheet__in=sheets).for_display()}
    return {sheet: found[sheet] for sheet in sheets if sheet in found}
