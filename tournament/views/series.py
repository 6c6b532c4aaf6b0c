"""From one year to the next: copying an event, and adding several up."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.display.series import SeriesDisplay
from tournament.forms.series import CopyForm, SeriesForm
from tournament.models import Tournament
from tournament.models.series import Series
from tournament.services.copying import copy_event
from tournament.services.series import delete_series, save_series
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.once import acts_once
from tournament.views.organiser.base import done, organiser_view


@require_safe
def series(request: HttpRequest, slug: str) -> HttpResponse:
    """With only drafts in it, it is as private as they are."""
    shown = SeriesDisplay(found := get_object_or_404(Series, slug=slug))
    is_theirs = found.organisers.filter(pk=request.user.pk or 0).exists()
    if not (shown.stamps or is_theirs):
        raise Http404
    return render(request, "publishing/series.html", {"series": found, "shown": shown, "is_theirs": is_theirs})


@require_safe
@never_cache
@login_required
def series_list(request: HttpRequest) -> HttpResponse:
    return render(request, "publishing/series_list.html", {"own": cast(User, request.user).series.all()})


@never_cache
@login_required
@acts_once
def edit(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    user = cast(User, request.user)
    found = get_object_or_404(user.series, slug=slug) if slug else None
    form = SeriesForm(posted(request), instance=found, user=user, initial={} if found else {"organisers": [user]})
    if form.is_valid():
        save_series(form.instance, form.cleaned_data["events"], form.cleaned_data["organisers"])
        return redirect(form.instance)
    return render(request, "publishing/series_form.html", {"form": form, "slug": slug})


@never_cache
@login_required
@acts_once
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(cast(User, request.user).series, slug=slug)
    if request.POST.get("sure") != "on":
        return render(request, "publishing/delete_series.html", {"series": found})
    delete_series(found)
    messages.success(request, _("“%s” has been deleted.") % found)
    return redirect("publishing:series_list")


@organiser_view
def copy(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = CopyForm(posted(request), original=event)
    if form.is_valid():
        with refusal_on(form):
            made = copy_event(event, organiser(request), cast(User, request.user), **form.cleaned_data)
            return done(request, _("The copy is ready. It is a draft until you make it public here."), "settings", made)
    hint = _("The rules, format, hours and organisers are copied, and no results. Change the players, or clear them.")
    context = {"title": _("Copy as the next event"), "hint": hint, "button": _("Make the copy"), "tab": "data"}
    back = reverse("publishing:data", args=[event.slug])
    return render(request, "organiser/form.html", context | {"event": event, "form": form, "back": back})
