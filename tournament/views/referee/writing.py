"""One form on one sheet."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.fold import Kind, Line
from scoring.forms import EntryForm
from scoring.offline import Sum, provisions_for
from scoring.wording import listed
from scoring.writing import Stale, reading_before, try_out
from tournament.display.sheets import SheetDisplay
from tournament.views.access import Official
from tournament.views.referee.matches import open_sheet, sheet_context

# What every form posts beside its own fields.
CARRIED = ("csrfmiddlewaretoken", "entry_id", "follows")


@dataclass(frozen=True)
class Writing:
    official: Official
    shown: SheetDisplay
    form: EntryForm
    # The entry that it corrects: its number, and its line while it stands.
    replaces: int | None
    target: Line | None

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
        forms = shown.scorer.forms
        if kind not in forms or not official.may_use(forms[kind]):
            raise Http404
        reading = (entry_id and reading_before(shown.sheet, entry_id)) or shown.reading
        target = reading.line(replaces) if replaces else None
        if target is None:
            return cls(official, shown, forms[kind](data, shown.names, reading.state), replaces, None)
        if kind != Kind.STRIKE and forms[kind] not in shown.scorer.corrections_of(target.entry.kind):
            raise Http404
        earlier = target.entry.data if target.entry.kind == kind else None
        return cls(official, shown, forms[kind](data, shown.names, target.before, earlier), replaces, target)

    @property
    def sheet_url(self) -> str:
        return reverse("referee:sheet", args=[self.official.event.slug, self.shown.match.pk])

    def check_players(self) -> None:
        """A form filled in offline cannot know who is due to play. A score for anyone else must not just vanish."""
        if not any(value for name, value in self.form.data.items() if name not in (*self.form.fields, *CARRIED)):
            return
        sum_ = provisions_for(self.shown.sheet.game, self.shown.state, self.shown.names).sums.get(self.form.kind, Sum())
        scored = zip(self.shown.names, sum_.adds, strict=False)
        if extra := [name for name, field in scored if self.form.data.get(field) and field not in self.form.fields]:
            message = _("There is a score for %s, who is not due to play now. Is an earlier entry missing?")
            self.form.add_error(None, message % listed(extra))

    def trial(self) -> dict[str, object]:
        """What saving the form now would put on the sheet. Raises a RuleError if the rules refuse it."""
        sheet = self.shown.sheet
        entry, reading = try_out(sheet, self.form.draft(uuid4(), sheet.version, self.replaces))
        line = reading.line(entry.number)
        uncounted = sum(each.problem is not None for each in reading.lines) if self.replaces else 0
        return {"row": self.shown.row(line) if line else None, "state": reading.state, "uncounted": uncounted}

    def page(self, request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
        if self.target:
            others = self.shown.scorer.corrections_of(self.target.entry.kind)
            context |= {
                "target": self.shown.row(self.target),
                "others": [each for each in others if each.kind != self.form.kind and self.official.may_use(each)],
            }
        context |= {"form": self.form, "replaces": self.replaces}
        return render(request, "referee/entry.html", sheet_context(self.official, self.shown) | context, status=status)

    def conflict_page(self, request: HttpRequest, stale: Stale) -> HttpResponse:
        """What the other person wrote, beside the form as typed, on the sheet as it is now."""
        replaces = self.replaces
        for entry in stale.missed:
            if replaces and entry.replaces == replaces and entry.kind not in (Kind.UNDO, Kind.STRIKE):
                replaces = entry.number
        now = Writing.open(self.official, request.POST, self.shown.match.pk, self.form.kind, replaces)
        missed = [now.shown.history[entry.number - 1] for entry in stale.missed]
        # A correction of something older is not another account of the same thing.
        new = {None, *(entry.number for entry in stale.missed)}
        rivals = [
            told.entry
            for told in missed
            if told.stands
            and told.entry.replaces in new
            and type(self.form) in now.shown.scorer.corrections_of(told.entry.kind)
        ]
        return now.page(request, status=409, is_stale=True, missed=missed, rival=rivals[0] if rivals else None)
