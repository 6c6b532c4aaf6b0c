"""Moving a whole event out of this site, and into it."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.archive import export, importing, limits
from tournament.forms.archive import ArchiveForm
from tournament.models import Tournament
from tournament.views.forms import posted, refusal_on
from tournament.views.once import acts_once
from tournament.views.organiser.base import done, organiser_view


@require_safe
@organiser_view
def export_event(request: HttpRequest, event: Tournament) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{event.slug}.json")}
    return HttpResponse(export.export_event(event), content_type="application/json", headers=headers)


@never_cache
@login_required
@acts_once
def import_event(request: HttpRequest) -> HttpResponse:
    user, form = cast(User, request.user), ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            event = importing.import_event(
                chosen["archive"].read(limits.LARGEST_FILE + 1),
                slug=chosen["slug"],
                owner=user,
                may_replace=lambda old: chosen["replace"] and old.organisers.contains(user),
            )
            return done(request, _("The event is here. Its referees need new links."), "desk", event)
    return render(request, "publishing/import_event.html", {"form": form})
