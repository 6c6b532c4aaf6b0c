"""The report as anybody reads it, and the organiser's pages for adding to it."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournament import markup
from tournament.display.pages import Page
from tournament.middleware import LARGEST_UPLOAD
from tournament.models import Tournament
from tournament.pictures import limits
from tournament.pictures.forms import ACCEPTED
from tournament.report import services, spots
from tournament.report.display import subjects
from tournament.report.display.article import Article
from tournament.report.display.commentary import photos_of
from tournament.report.forms import TEXTS, CommentaryForm, MoveForm, photos_in
from tournament.report.models import LONGEST_TEXT
from tournament.services.writing import Refused
from tournament.views.access import organised_event, organiser
from tournament.views.caching import public_page
from tournament.views.organiser.base import organiser_view

_MATCHES_ON_A_PAGE = 48


@public_page
def article(event: Tournament) -> Page:
    shown = Article(event)
    return "report/article.html", {"article": shown, "running_scores": shown.has_running_scores()}


@require_safe
@organiser_view
def editor(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render(request, "report/editor.html", {"event": event, "article": Article(event, is_editing=True)})


@require_safe
@organiser_view
def choose_match(request: HttpRequest, event: Tournament) -> HttpResponse:
    name = request.GET.get("name", "").replace("\0", "").strip()[:100]
    page = Paginator(subjects.matches_of_anyone_called(event, name), _MATCHES_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    matches = [(match, subjects.spot_of(match)) for match in page]
    return render(request, "report/matches.html", {"event": event, "name": name, "page": page, "matches": matches})


@organiser_view
def write(request: HttpRequest, event: Tournament, spot: str) -> HttpResponse:
    if not re.match(spots.PATTERN, spot):
        raise Http404
    if request.method == "POST":
        return _save(request, event, spot)
    if not (subjects.title_at(event, spot) or event.commentaries.filter(spot=spot).exists()):
        messages.warning(request, _("The event no longer has that section or match."))
        return redirect("report:editor", event.slug)
    return _writing_page(request, event, _form(event, spot, None), spot)


def _save(request: HttpRequest, event: Tournament, spot: str) -> HttpResponse:
    """Whatever can be saved is, even if the match has gone meanwhile. The rest is shown again with the reason."""
    form = _form(event, spot, request.POST)
    jpegs, refusals = photos_in(request.FILES.getlist("photos"))
    edit = form.edit(jpegs)
    subject = subjects.title_at(event, spot) or form.cleaned_data.get("subject", "")
    try:
        unsaved = services.edit_commentary(event, organiser(request), spot, subject, edit)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return _writing_page(request, event, form, spot)
    for reason in (refusals := refusals + unsaved.refusals):
        messages.error(request, reason)
    if unsaved.clashes or form.errors:
        again = _form(event, spot, _what_is_left(event, spot, request.POST, {*unsaved.clashes, *form.errors}))
        return _writing_page(request, event, again, spot, clashes=unsaved.clashes)
    if not refusals:
        messages.success(request, _("Saved to the report."))
    elif edit.texts or jpegs:
        messages.success(request, _("Everything else was saved."))
    # This tells the browser to forget its draft.
    query = {"saved": f"{event.uuid}:{spot}"}
    # New photos are waiting for their captions.
    if jpegs or refusals or edit.moved_up:
        return redirect(reverse("report:write", args=[event.slug, spot], query=query))
    return redirect(reverse("report:editor", args=[event.slug], query=query, fragment=spot))


def _what_is_left(event: Tournament, spot: str, posted: QueryDict, unsaved: set[str]) -> dict[str, Any]:
    """A form that begins from what is stored now, and holds what was typed in the fields that were not saved."""
    stored = _form(event, spot, None).initial
    return {**stored, **{name: posted[name] for name in unsaved if name in posted}}


def _form(event: Tournament, spot: str, data: Any) -> CommentaryForm:
    commentary = event.commentaries.filter(spot=spot).first()
    subject = subjects.title_at(event, spot) or (commentary.subject if commentary else "")
    return CommentaryForm(data, commentary, list(photos_of(event).filter(commentary__spot=spot)), subject)


def _writing_page(
    request: HttpRequest, event: Tournament, form: CommentaryForm, spot: str, clashes: dict[str, str] | None = None
) -> HttpResponse:
    is_written = bool(form.photos) or any(form.initial[name] for name in TEXTS)
    context = {
        "event": event,
        "form": form,
        "spot": spot,
        "clashes": clashes or {},
        "preview": markup.rendered(str(form["text"].value() or "")[:LONGEST_TEXT], event),
        "move": MoveForm(None, subjects.other_titles(event, spot)) if is_written else None,
        "is_adrift": not subjects.title_at(event, spot),
        "accepted": ACCEPTED,
        "largest_request": LARGEST_UPLOAD - limits.MEGABYTE,
        "megabytes": {
            "each": limits.MOST_BYTES // limits.MEGABYTE,
            "used": round(event.pictures.bytes_kept() / limits.MEGABYTE, 1),
            "most": limits.MOST_BYTES_IN_AN_EVENT // limits.MEGABYTE,
        },
    }
    return render(request, "report/write.html", context, status=409 if clashes else 200)


@require_POST
@organiser_view
def move(request: HttpRequest, event: Tournament, spot: str) -> HttpResponse:
    titles = subjects.other_titles(event, spot) if re.match(spots.PATTERN, spot) else {}
    if (to := request.POST.get("to", "")) not in titles:
        messages.error(request, _("The event no longer has that section or match."))
        return redirect("report:write", event.slug, spot)
    try:
        services.move_commentary(event, organiser(request), spot, to, titles[to])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("report:editor", event.slug)
    return redirect(reverse("report:editor", args=[event.slug], fragment=to))


@never_cache
@require_POST
@login_required
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    """Not an `organiser_view`, which would take the event's lock at every pause in the typing."""
    return HttpResponse(markup.rendered(request.POST.get("text", "")[:LONGEST_TEXT], organised_event(request, slug)))
