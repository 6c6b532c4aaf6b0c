"""One form on one sheet."""

from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.contract import Data
from scoring.fold import Kind, Line, fold
from scoring.forms import EntryForm, Envelope
from scoring.headings import word_of
from scoring.merging import Comparison, Merge
from scoring.offline import Sum, provisions_for
from scoring.wording import listed
from scoring.writing import Draft, Stale, reading_before, try_out
from tournament.display.sheets import SheetDisplay
from tournament.services import forfeits
from tournament.views.access import Official
from tournament.views.referee.matches import open_sheet, page_context

# What a form may post beside its own fields.
CARRIED = ("csrfmiddlewaretoken", *Envelope.base_fields, "downstream", "shown")


@dataclass(frozen=True)
class Writing:
    official: Official
    shown: SheetDisplay
    form: EntryForm
    # The entry that it corrects: its number, and its line while it stands.
    replaces: int | None
    target: Line | None
    # Where a posted entry belongs on the sheet, which may have moved on since.
    comparison: Comparison | None = None

    @classmethod
    def open(
        cls,
        official: Official,
        data: QueryDict | None,
        match_id: int,
        kind: str,
        replaces: int | None = None,
        entry_id: UUID | None = None,
    ) -> "Writing":
        shown = open_sheet(official, match_id)
        reading = (entry_id and reading_before(shown.sheet, entry_id)) or shown.reading
        target = reading.line(replaces) if replaces else None
        form_class = _form_class(official, shown, kind, target)
        form = form_class(data, shown.names, target.before if target else reading.state, _earlier(target, kind))
        return cls(official, shown, form, replaces, target)

    @classmethod
    def receive(
        cls,
        official: Official,
        shown: SheetDisplay,
        envelope: Envelope,
        kind: str,
        replaces: int | None = None,
        up_to: int | None = None,
    ) -> "Writing":
        """A posted form, read at the point of the match that it was entered for. `up_to` hides later entries."""
        start, entries = shown.start, shown.entries[:up_to]
        reading = shown.reading if up_to is None else fold(start, entries)
        data, claim = envelope.data, envelope.claim(kind, replaces)
        form_class = _form_class(official, shown, kind, reading.line(replaces) if replaces else None)
        sum_ = shown.sums.get(kind, Sum())
        # The offline form's mark for a replay.
        if sum_.unless and data.get(sum_.unless) and word_of(claim.heading) in ("", sum_.word):
            claim = replace(claim, heading=sum_.extra)
        comparison = Comparison(start, entries, reading, claim)
        target = comparison.rival if replaces else None
        form = form_class(data, shown.names, comparison.state, _earlier(target, kind))  # type: ignore[arg-type]
        return cls(official, shown, form, replaces, target, comparison)

    @property
    def sheet_url(self) -> str:
        return self.official.sheet_url(self.shown.match.pk)

    @property
    def title(self) -> str:
        """What it was entered as, such as "Hand 3", if its game has a name for that."""
        word, *numbers = (self.comparison.heading if self.comparison else self.form.due_heading).split(":")
        titles = provisions_for(self.shown.sheet.game, self.shown.state, self.shown.names).titles
        return str(titles.get(word, "")) % {"number": numbers[0] if numbers else "?"}

    def check_players(self) -> None:
        """A form filled in offline cannot know who is due to play. A score for anyone else must not just vanish."""
        scored = zip(self.shown.names, self.shown.sums.get(self.form.kind, Sum()).adds, strict=False)
        if extra := [name for name, field in scored if self.form.data.get(field) and field not in self.form.fields]:
            message = _("There is a score for %s, who is not due to play now. Is an earlier entry missing?")
            self.form.add_error(None, message % listed(extra))

    def merge(self, entry_id: UUID) -> Merge:
        """The valid form beside the sheet. Its drafts follow the version that was compared, and no other."""
        assert self.comparison is not None
        return self.comparison.merge(self._draft(entry_id), is_summary=self.form.kind in self.shown.sums)

    def trial(self) -> dict[str, object]:
        """What saving the form now would put on the sheet. Raises a RuleError if the rules refuse it."""
        rival = self.comparison and self.comparison.rival
        corrected = rival.entry.number if rival else self.replaces
        entry, reading = try_out(self.shown.sheet, replace(self._draft(uuid4()), replaces=corrected))
        line, was, now = reading.line(entry.number), self.shown.state.result, reading.state.result
        return {
            "row": self.shown.row(line) if line else None,
            "state": reading.state,
            "uncounted": sum(each.problem is not None for each in reading.lines) if corrected else 0,
            "ends": now and not was,
            "reopens": was and not now,
            "changes_winner": was and now and was.winner != now.winner,
            "winner": self.shown.names[now.winner] if now and now.winner is not None else "",
            "overruled_by": self.shown.overruling(corrected) if corrected else None,
        }

    def page(self, request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
        shown = self.shown
        if self.target:
            others = shown.scorer.corrections_of(self.target.entry.kind)
            context |= {
                "target": shown.row(self.target),
                "others": [each for each in others if each.kind != self.form.kind and self.official.may_use(each)],
                "overruled_by": shown.overruling(self.target.entry.number),
            }
        if self.comparison:
            context |= {"heading": self.comparison.heading, "news": shown.news(self.comparison.theirs)}
        context = {"form": self.form, "replaces": self.replaces, "heading": self.form.due_heading} | context
        return render(
            request, "referee/entry.html", page_context(request, self.official, shown) | context, status=status
        )

    def conflict_page(self, request: HttpRequest, stale: Stale, **context: object) -> HttpResponse:
        """For a sheet that changed again each time that it was compared."""
        self.form.add_error(None, _("Not saved yet: the sheet changed while you were typing."))
        return self.page(request, status=409, **context)

    def _draft(self, entry_id: UUID) -> Draft:
        sheet = self.shown.sheet
        draft = self.form.draft(entry_id, sheet.version)
        if draft.kind != Kind.FORFEIT:
            return draft
        scores = forfeits.scores(self.official.event, sheet, draft.data["absent"])
        return replace(draft, data=draft.data | {"scores": scores})


def _form_class(official: Official, shown: SheetDisplay, kind: str, target: Line | None) -> type[EntryForm]:
    form_class = shown.scorer.forms.get(kind)
    if form_class is None or not official.may_use(form_class):
        raise Http404
    if target and kind != Kind.STRIKE and form_class not in shown.scorer.corrections_of(target.entry.kind):
        raise Http404
    return form_class


def _earlier(target: Line | None, kind: str) -> Data | None:
    return target.entry.data if target and target.entry.kind == kind else None
