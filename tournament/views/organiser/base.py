"""What the organiser's views share."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournament.digests import fingerprint
from tournament.models import Tournament
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import organised_event
from tournament.views.forms import confirm_downstream

DOUBLE_CLICK_SECONDS = 5
_acting = [threading.Lock() for _ in range(64)]


def organiser_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the event in place of its slug. A refusal that it leaves alone is shown on the desk."""

    @never_cache
    @login_required
    @wraps(view)
    def admit(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        event = organised_event(request, slug)
        desk = reverse("organiser:desk", args=[slug])
        try:
            return _once(request, lambda: view(request, event, **parts))
        except DownstreamChange as change:
            return confirm_downstream(request, event, change.effects, desk)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(desk)

    return admit


def _once(request: HttpRequest, act: Callable[[], HttpResponse]) -> HttpResponse:
    """Let a double click act once. The CSRF token differs each time a page is drawn, so a new page is a new act."""
    if "csrfmiddlewaretoken" not in request.POST:
        return act()
    key = fingerprint(request.get_full_path(), request.POST.urlencode())
    with _acting[hash(key) % len(_acting)]:
        if led_to := cache.get(key):
            return redirect(led_to)
        response = act()
        if "Location" in response and not request.FILES:
            cache.set(key, response["Location"], DOUBLE_CLICK_SECONDS)
        return response


def done(request: HttpRequest, message: str, page: str, event: Tournament, *parts: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"organiser:{page}", event.slug, *parts)


def form_page(
    request: HttpRequest, event: Tournament, form: BaseForm, *, tab: str, title: str, hint: str = "", button: str = ""
) -> HttpResponse:
    """A page that is one form and nothing else. `tab` is also where its Back link leads."""
    context = {"event": event, "form": form, "tab": tab, "title": title, "hint": hint, "button": button}
    return render(request, "organiser/form.html", context | {"back": reverse(f"organiser:{tab}", args=[event.slug])})
