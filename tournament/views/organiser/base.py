"""What the organiser's views share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournament.models import Tournament
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import organised_event
from tournament.views.forms import confirm_downstream


def organiser_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the event in place of its slug. A refusal that it leaves alone is shown on the desk."""

    @never_cache
    @login_required
    @wraps(view)
    def admit(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        event = organised_event(request, slug)
        desk = reverse("organiser:desk", args=[slug])
        try:
            return view(request, event, **parts)
        except DownstreamChange as change:
            return confirm_downstream(request, event, change.effects, desk)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(desk)

    return admit


def done(request: HttpRequest, message: str, page: str, event: Tournament, *parts: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"organiser:{page}", event.slug, *parts)


def form_page(
    request: HttpRequest, event: Tournament, form: BaseForm, *, tab: str, title: str, hint: str = "", button: str = ""
) -> HttpResponse:
    """A page that is one form and nothing else. `tab` is also where its Back link leads."""
    context = {"event": event, "form": form, "tab": tab, "title": title, "hint": hint, "button": button}
    return render(request, "organiser/form.html", context | {"back": reverse(f"organiser:{tab}", args=[event.slug])})
