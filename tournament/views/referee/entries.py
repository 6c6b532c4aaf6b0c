"""Writing one entry on a sheet, or correcting one."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.errors import RuleError
from scoring.fold import Kind, Line
from scoring.forms import EntryForm, Envelope
from scoring.writing import Draft, Stale, try_out
from tournament.display.sheets import SheetDisplay
from tournament.services import results
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Author, Refused
from tournament.views.access import Official, organiser
from tournament.views.forms import confirm_downstream, posted
from tournament.views.referee.entrance import referee_view
from tournament.views.referee.matches import open_sheet, sheet_context


@dataclass(frozen=True)
class Writing:
    """One form on one sheet. With `replaces`, it corrects that entry."""

    official: Official
    shown: SheetDisplay
    form: EntryForm
    replaces: int | None
    target: Line | None

    @classmethod
    def open(
        cls, official: Official, data: QueryDict | None, match_id: int, kind: str, replaces: int | None = None
    ) -> "Writing":
        shown = open_sheet(official, match_id)
        forms = shown.scorer.forms
        if kind not in forms or not official.may_use(forms[kind]):
            raise Http404
        target = shown.reading.line(replaces) if replaces else None
        if target is None:
            return cls(official, shown, forms[kind](data, shown.names, shown.state), replaces, None)
        if kind != Kind.STRIKE and forms[kind] not in shown.scorer.corrections_of(target.entry.kind):
            raise Http404
        earlier = target.entry.data if target.entry.kind == kind else None
        return cls(official, shown, forms[kind](data, shown.names, target.before, earlier), replaces, target)

    @property
    def sheet_url(self) -> str:
        return reverse("referee:sheet", args=[self.official.event.slug, self.shown.match.pk])

    def trial(self) -> dict[str, object]:
        """What saving the form now would put on the sheet. Raises a RuleError if the rules refuse it."""
        sheet = self.shown.sheet
        entry, reading = try_out(sheet, self.form.draft(uuid4(), sheet.version, self.replaces))
        line = reading.line(entry.number)
        return {"row": self.shown.row(line) if line else None, "state": reading.state}

    def page(self, request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
        if self.target:
            others = self.shown.scorer.corrections_of(self.target.entry.kind)
            context |= {
                "target": self.shown.row(self.target),
                "others": [each for each in others if each.kind != self.form.kind],
            }
        context |= {"form": self.form, "replaces": self.replaces}
        return render(request, "referee/entry.html", sheet_context(self.official, self.shown) | context, status=status)


@referee_view
def entry(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    writing = Writing.open(official, posted(request), **parts)
    if request.method != "POST":
        return redirect(writing.sheet_url) if writing.replaces and not writing.target else writing.page(request)
    envelope = Envelope(request.POST)
    if not envelope.is_valid():
        writing.form.add_error(None, _("Part of the form was lost on the way. Check it, and save it again."))
    if not writing.form.is_valid():
        return writing.page(request, status=422)
    return _save(request, writing, writing.form.draft(**envelope.cleaned_data, replaces=writing.replaces))


def _save(request: HttpRequest, writing: Writing, draft: Draft) -> HttpResponse:
    official, form = writing.official, writing.form
    try:
        results.record(
            writing.shown.match, draft, organiser(request) if official.is_organiser else Author(official.name)
        )
    except Stale as stale:
        return _conflict(request, writing, stale)
    except RuleError as error:
        form.add_error(None, writing.shown.scorer.explain(error))
    except Refused as refusal:
        form.add_error(None, str(refusal))
    except DownstreamChange as change:
        if official.is_organiser:
            return confirm_downstream(request, official.event, change.effects, writing.sheet_url)
        form.add_error(None, _("This would change who plays a match that has begun. Ask the organiser to enter it."))
    else:
        return redirect(writing.sheet_url)
    return writing.page(request, status=422)


def _conflict(request: HttpRequest, writing: Writing, stale: Stale) -> HttpResponse:
    """Show what the other person wrote beside the form as typed, on the sheet as it is now."""
    writing = Writing.open(writing.official, request.POST, writing.shown.match.pk, writing.form.kind, writing.replaces)
    shown = writing.shown
    missed = [shown.history[entry.number - 1] for entry in stale.missed]
    rivals = [
        told.entry
        for told in missed
        if told.stands and type(writing.form) in shown.scorer.corrections_of(told.entry.kind)
    ]
    return writing.page(request, status=409, is_stale=True, missed=missed, rival=rivals[0] if rivals else None)


@require_POST
@referee_view
def preview(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    writing = Writing.open(official, request.POST, **parts)
    context: dict[str, object] = {}
    try:
        context = writing.trial() if writing.form.is_valid() else {}
    except RuleError as error:
        context["problem"] = writing.shown.scorer.explain(error)
    return render(request, "referee/_preview.html", context)
