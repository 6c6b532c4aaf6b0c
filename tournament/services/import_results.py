"""Results from a file: every row or none. A preview is the same write, taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from django.db import models
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.errors import RuleError
from games.result import Ending
from scoring import writing as sheets
from scoring.fold import Kind
from scoring.forms import scoreline
from scoring.models import Entry
from scoring.spreadsheets import Result
from scoring.writing import Draft
from tournament.models import Group, Match, Tournament
from tournament.services import progress
from tournament.services.finding import Finder
from tournament.services.first_results import save_first_results, settle_together
from tournament.services.writing import Author, Downstream, Refused, Write, writing

KEEP, REPLACE = "keep", "replace"
# Put into words when it is shown, by which time the event is no longer locked.
_where = lazy(attrgetter("where"), str)


class Verdict(models.TextChoices):
    PROBLEM = "problem", pgettext_lazy("import", "Problem")
    # The sheet says something else, and the organiser has yet to choose.
    DIFFERS = "differs", pgettext_lazy("import", "Differs")
    KEPT = "kept", pgettext_lazy("import", "Kept as recorded")
    REPLACED = "replaced", pgettext_lazy("import", "Replaced")
    NEW = "new", pgettext_lazy("import", "New")
    SAME = "same", pgettext_lazy("import", "Already in")
    NO_RESULT = "no_result", pgettext_lazy("import", "Nothing to record")


@dataclass(frozen=True)
class Conflict:
    # An answer is to one version of a sheet, so that it cannot cover what a referee writes after the preview.
    version: str
    recorded: str
    is_by_hand: bool


@dataclass(frozen=True)
class Outcome:
    result: Result
    verdict: Verdict
    where: StrOrPromise = ""
    problem: str = ""
    conflict: Conflict | None = None

    @property
    def blocks(self) -> bool:
        return self.verdict in (Verdict.PROBLEM, Verdict.DIFFERS)

    @property
    def is_written(self) -> bool:
        return self.verdict in (Verdict.NEW, Verdict.REPLACED)


def import_results(
    event: Tournament, by: Author, results: Sequence[Result], answers: Mapping[str, Any], *, preview: bool = False
) -> list[Outcome]:
    """Saves nothing if any outcome blocks. `answers` gives KEEP or REPLACE for the version of each conflict."""
    with writing(event, replace(by, downstream=Downstream.KEEP) if preview else by, "results_imported") as write:
        outcomes = _Import(write, results, answers).run()
        written = sum(outcome.is_written for outcome in outcomes)
        write.note(count=written)
        write.is_discarded = preview or not written or any(outcome.blocks for outcome in outcomes)
    return outcomes


class _Import:
    def __init__(self, write: Write, results: Sequence[Result], answers: Mapping[str, Any]) -> None:
        self.write, self.results, self.answers = write, results, answers
        self.finder = Finder(write.tournament, results)
        self.unsettled: set[Group] = set()
        # First results, which are saved together.
        self.unsaved: list[tuple[Match, Entry]] = []

    def run(self) -> list[Outcome]:
        results = self.results
        # What is already in goes first, so that it cannot be taken for another meeting of the same players.
        outcomes = {result: outcome for result in results if (outcome := self._without_writing(result))}
        while turn := self._next_turn([result for result in results if result not in outcomes]):
            outcomes |= {result: outcome for result in turn if (outcome := self._record(result))}
            self._save()
            settle_together(self.write, self.unsettled)
            self.unsettled.clear()
            if len(outcomes) < len(results):
                self.finder.reload()
        return [outcomes.get(each) or _problem(each, self.finder.why_none(each)) for each in results]

    def _next_turn(self, results: Sequence[Result]) -> list[Result]:
        """Those of the earliest stage that has a match ready. They may decide who plays in the next."""
        stages = {each: found[0].group.stage.number for each in results if (found := self.finder.candidates(each))}
        earliest = min(stages.values(), default=0)
        return [result for result, stage in stages.items() if stage == earliest]

    def _without_writing(self, result: Result) -> Outcome | None:
        if result.scores is None or len(result.players) == 1:
            return Outcome(result, Verdict.NO_RESULT)
        try:
            self.finder.check_names(result)
        except Refused as refusal:
            return _problem(result, str(refusal))
        for match in self.finder.candidates(result):
            if _agrees(match, self.finder.seated[match.pk], result):
                self.finder.take(match, result)
                return Outcome(result, Verdict.SAME, _where(match))
        return None

    def _record(self, result: Result) -> Outcome | None:
        """None if no match is ready for it, which a later row may change."""
        if not (candidates := self.finder.candidates(result)):
            return None
        match = candidates[0]
        if len(candidates) > 1 and any(each.sheet.is_begun for each in candidates):
            message = _("These players meet more than once. Say which match this is, in a stage or round column.")
            return _problem(result, message)
        self.finder.take(match, result)
        conflict = _conflict(match, self.finder.seated[match.pk], result) if match.sheet.is_begun else None
        outcome = Outcome(result, Verdict.REPLACED if conflict else Verdict.NEW, _where(match), conflict=conflict)
        if conflict and (answer := self.answers.get(conflict.version)) != REPLACE:
            return replace(outcome, verdict=Verdict.KEPT if answer == KEEP else Verdict.DIFFERS)
        if problem := self._write(match, result):
            return replace(outcome, verdict=Verdict.PROBLEM, problem=problem)
        if conflict and match.group.stage.shape.is_bracket:
            self.finder.reload()
        return outcome

    def _write(self, match: Match, result: Result) -> str:
        """Returns why not, if the rules refuse."""
        if not match.sheet.is_begun:
            match.sheet.equipment = self.write.tournament.equipment
        is_first = match.pk not in self.finder.written_on
        enter = sheets.first_entry if is_first else sheets.append
        try:
            entry = enter(match.sheet, _draft(match, self.finder.seated[match.pk], result), self.write.by.name)
        except RuleError as error:
            return self.write.tournament.scorer.explain(error)
        if match.sheet.result is None:
            return _("The scores are level, but this match needs a winner. Give the places too.")
        self.unsettled.add(match.group)
        if is_first:
            self.unsaved.append((match, entry))
            return ""
        if match.group.stage.shape.is_bracket:
            # A correction may reseat a match whose result is still waiting to be saved.
            self._save()
        match.awaits_confirmation, match.reported_from = False, ""
        match.save(update_fields=["reported_from"])
        progress.after_match(self.write, match, settle=False)
        return ""

    def _save(self) -> None:
        if self.unsaved:
            save_first_results(self.write, self.unsaved)
        self.unsaved = []


def _problem(result: Result, sentence: str) -> Outcome:
    return Outcome(result, Verdict.PROBLEM, problem=sentence)


def _by_seat(names: Sequence[str], result: Result, values: Sequence[int] | None) -> list[int] | None:
    return [values[result.players.index(name)] for name in names] if values else None


def _is_forfeit(result: Result) -> bool:
    return result.ending == Ending.FORFEIT or 1 not in (result.places or [1])


def _agrees(match: Match, names: Sequence[str], result: Result) -> bool:
    sheet = match.sheet
    return (
        sheet.result is not None
        and _by_seat(names, result, result.scores) == sheet.scores
        and _by_seat(names, result, result.places) in (None, sheet.places)
        and (sheet.ending == Ending.FORFEIT or not _is_forfeit(result))
    )


def _conflict(match: Match, names: Sequence[str], result: Result) -> Conflict:
    sheet = match.sheet
    recorded = scoreline([sheet.scores[names.index(name)] for name in result.players])
    is_by_hand = any(line.entry.kind not in tuple(Kind) for line in sheet.read().lines)
    return Conflict(str(sheet.version), f"{recorded} ({match.state})", is_by_hand)


def _draft(match: Match, names: Sequence[str], result: Result) -> Draft:
    data: dict[str, Any] = {"scores": _by_seat(names, result, result.scores)}
    is_decision = result.names_winner and match.sheet.needs_winner and len(set(data["scores"])) == 1
    places = _by_seat(names, result, result.places or ((1, 2) if is_decision else None))
    if _is_forfeit(result):
        data["absent"] = [seat for seat, place in enumerate(places or ()) if place != 1]
        return Draft(Kind.FORFEIT, data, match.sheet.version)
    if places:
        data["places"] = places
    if result.ending == Ending.TIME:
        data["on_time"] = True
    return Draft(Kind.TOTALS, data, match.sheet.version)
