"""Writing one entry on a sheet, or correcting one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from games.errors import RuleError
from scoring.forms import Envelope
from scoring.writing import Draft, Stale, reading_before, require_fresh
from tournament.services import results
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import Official
from tournament.views.forms import confirm_downstream
from tournament.views.referee.entrance import referee_view
from tournament.views.referee.matches import sheet_page
from tournament.views.referee.unsent import REVIEW, hands_back_when_turned_away
from tournament.views.referee.writing import Writing


@gzip_page
@hands_back_when_turned_away
@referee_view
def entry(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    if request.method != "POST":
        writing = Writing.open(official, None, **parts)
        return redirect(writing.sheet_url) if writing.replaces and not writing.target else writing.page(request)
    envelope = Envelope(request.POST, auto_id=False)
    if not envelope.is_valid():
        writing = Writing.open(official, request.POST, **parts)
        writing.form.add_error(None, _("Part of the form was lost on the way. Check it, and save it again."))
        return writing.page(request, status=422)
    writing = Writing.open(official, request.POST, entry_id=envelope.cleaned_data["entry_id"], **parts)
    try:
        return _submit(request, writing, envelope)
    except Stale as stale:
        return writing.conflict_page(request, stale)


def _submit(request: HttpRequest, writing: Writing, envelope: Envelope) -> HttpResponse:
    sent, sheet = envelope.cleaned_data, writing.shown.sheet
    writing.check_players()
    if writing.form.is_valid() and REVIEW not in request.POST:
        if response := _save(request, writing, writing.form.draft(**sent, replaces=writing.replaces)):
            return response
    elif not reading_before(sheet, sent["entry_id"]):
        # Somebody else's entry may be the very reason that this form no longer fits.
        require_fresh(sheet, sent["follows"])
    # The form keeps its envelope, so that what others write while it is being put right is still noticed.
    return writing.page(request, status=422 if writing.form.errors else 200, envelope=envelope)


def _save(request: HttpRequest, writing: Writing, draft: Draft) -> HttpResponse | None:
    """None if it is refused, with the reason on the form."""
    official, form = writing.official, writing.form
    try:
        results.record(writing.shown.match, draft, official.author(request))
    except RuleError as error:
        form.add_error(None, writing.shown.scorer.explain(error))
    except Refused as refusal:
        form.add_error(None, str(refusal))
    except DownstreamChange as change:
        if official.is_organiser or not change.effects.played:
            return confirm_downstream(request, official.event, change.effects, writing.sheet_url)
        form.add_error(None, _("This would change who plays a match that has begun. Ask the organiser to enter it."))
    else:
        return _receipt(request, writing, draft) if "X-Outbox" in request.headers else redirect(writing.sheet_url)
    return None


def _receipt(request: HttpRequest, writing: Writing, draft: Draft) -> HttpResponse:
    """The new sheet in the same round trip, with the proof that lets a phone forget the entry."""
    response = sheet_page(request, writing.official, writing.shown.match.pk)
    response["X-Entry-Saved"] = str(draft.uuid)
    return response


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
