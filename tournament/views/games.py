"""The pages that a game adds to the site. Each finds its contents through the game's `Scorer`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_POST, require_safe

from scoring.equipment import Equipment, EquipmentFileForm
from scoring.spreadsheets import Choices, Notice, csv_file
from tournament.forms.spreadsheets import LARGEST_FILE
from tournament.models import Tournament
from tournament.services.equipment import set_equipment
from tournament.views.access import Official, organiser, visible_event
from tournament.views.organiser.base import organiser_view
from tournament.views.organiser.uploads import Upload
from tournament.views.referee.entrance import referee_view
from tournament.views.referee.writing import Writing


@require_safe
@conditional_page
def page(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Not a `public_page`: it depends on its query, and every query would fill the cache."""
    event = visible_event(request, slug)
    found = next((each for each in event.scorer.pages if each.key == key), None)
    if found is None:
        raise Http404
    stages = [(str(stage), stage.house_rules) for stage in event.stages.all()]
    context = {"event": event, "path": request.path, "page": found, "partial": event.scorer.templates[key]}
    context |= found.context(request.GET, stages, event.equipment)
    response = HttpResponse(render_to_string("games/page.html", context), headers={"Cache-Control": "no-cache"})
    if not event.is_public:
        add_never_cache_headers(response)
    return response


@require_POST
@referee_view
def redraw(request: HttpRequest, official: Official, **parts: Any) -> HttpResponse:
    """An entry's fields as they look with what was posted, for a form that is filled in by steps. Saves nothing."""
    writing = Writing.open(official, request.POST, **parts)
    context = {"event": official.event, "match": writing.shown.match, "replaces": writing.replaces}
    return render(request, writing.form.partial, {"form": writing.form, **context})


@organiser_view
def equipment(request: HttpRequest, event: Tournament) -> HttpResponse:
    kind, source = _kind(event), request.POST.get("source")
    form = kind.form(request.POST if source == "form" else None, event.equipment)
    is_upload = source == "file"
    if is_upload and "kept" in request.POST:
        return _preview(request, event, kind)
    upload = EquipmentFileForm(request.FILES if is_upload else None, kind, request.POST if is_upload else None)
    if form.is_valid():
        return _saved(request, event, form.equipment())
    if upload.is_valid():
        for notice in upload.notices:
            messages.warning(request, notice)
        return _saved(request, event, upload.cleaned_data["file"])
    if is_upload and 0 < getattr(request.FILES.get("file"), "size", 0) <= LARGEST_FILE:
        return _preview(request, event, kind, list(map(str, upload.errors.get("file", ()))))
    context = {"event": event, "kind": kind, "form": form, "upload": upload, "doubts": kind.doubts(event.equipment)}
    return render(request, "games/equipment.html", context)


class _Read(NamedTuple):
    equipment: dict[str, Any]
    notices: Sequence[Notice] = ()


def _preview(request: HttpRequest, event: Tournament, kind: Equipment, faults: Sequence[str] = ()) -> HttpResponse:
    """For a file that could not be read as it came. The organiser chooses its encoding and its columns."""

    def read(source: bytes | str, choices: Choices) -> _Read | None:
        nonlocal faults
        try:
            found, faults = kind.read_file(source, choices)[0], ()
        except ValidationError as error:
            faults = error.messages
            return None
        return _Read(found)

    upload = Upload(request, [kind.shape], read)
    if upload.contents and upload.is_confirmed:
        return _saved(request, event, upload.contents.equipment)
    if not upload.name:
        messages.error(request, " ".join(map(str, upload.form.non_field_errors())))
        return redirect("games:equipment", event.slug)
    context = {"event": event, "kind": kind, "upload": upload, "faults": faults}
    return render(request, "spreadsheets/equipment.html", context)


@require_POST
@organiser_view
def reset_equipment(request: HttpRequest, event: Tournament) -> HttpResponse:
    _kind(event)
    return _saved(request, event, {})


@require_safe
@organiser_view
def equipment_file(request: HttpRequest, event: Tournament) -> HttpResponse:
    kind = _kind(event)
    name = f"{event.slug if event.equipment else 'stand-in'}-{kind.key}.csv"
    response = HttpResponse(csv_file(kind.as_table(event.equipment)), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or ""
    return response


def _kind(event: Tournament) -> Equipment:
    if event.scorer.equipment is None:
        raise Http404
    return event.scorer.equipment


def _saved(request: HttpRequest, event: Tournament, equipment: dict[str, Any]) -> HttpResponse:
    set_equipment(event, organiser(request), equipment)
    messages.success(request, _("Saved. It applies to every match that has not begun."))
    return redirect("games:equipment", event.slug)
