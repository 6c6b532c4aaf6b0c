"""What the organiser's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.models import Player, Stage, Tournament
from tournament.services.effects import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import organised_event
from tournament.views.forms import confirm_downstream
from tournament.views.once import acts_once


def organiser_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the event in place of its slug. A refusal that it leaves alone is shown on the desk.

    A form is checked and acted on under the event's lock. An upload is not, because reading a file can be slow.
    """

    @acts_once
    def act(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        return view(request, organised_event(request, slug, lock=True), **parts)

    @never_cache
    @login_required
    @wraps(view)
    def admit(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        try:
            if request.method == "POST" and not request.FILES:
                return act(request, slug, **parts)
            return view(request, organised_event(request, slug), **parts)
        except DownstreamChange as change:
            event = organised_event(request, slug)
            return confirm_downstream(request, event, change.effects, reverse("organiser:desk", args=[slug]))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("organiser:desk", slug)

    return admit


def stage_at(request: HttpRequest, event: Tournament, number: int) -> Stage:
    """Stages are numbered again when one is removed, so a page also says which stage it was drawn for."""
    meant = request.POST.get("stage_id") or request.GET.get("id")
    if meant and meant not in map(str, event.stages.filter(number=number).values_list("pk", flat=True)):
        raise Refused(_("The stages have changed since that page was opened, so nothing was done."))
    return get_object_or_404(event.stages, number=number)


def player_at(event: Tournament, number: int) -> Player:
    if number <= event.retired_number and not event.players.filter(number=number).exists():
        raise Refused(_("That player is no longer in the event, so nothing was done."))
    return get_object_or_404(event.players, number=number)


def done(request: HttpRequest, message: str, page: str, event: Tournament, *parts: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"organiser:{page}", event.slug, *parts)


def form_page(
    request: HttpRequest,
    event: Tournament,
    form: BaseForm,
    *,
    tab: str,
    title: str,
    hint: str = "",
    button: str = "",
    stage: Stage | None = None,
) -> HttpResponse:
    """A page that is one form and nothing else. `tab` is also where its Back link leads."""
    context = {"event": event, "form": form, "tab": tab, "title": title, "hint": hint, "button": button, "stage": stage}
    return render(request, "organiser/form.html", context | {"back": reverse(f"organiser:{tab}", args=[event.slug])})
