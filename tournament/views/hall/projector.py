"""A page for a projector: a frame that stays, around slides that are cached like any public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.display.pages import Page
from tournament.display.panels import SLIDES, panels_of
from tournament.display.slides import call_slides, groups_to_show
from tournament.hosting import public_url, reaches_phones
from tournament.models import Tournament
from tournament.views.access import visible_event
from tournament.views.caching import public_page


@never_cache
@require_safe
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)
    context = {
        "event": event,
        "address": public_url(request, event.get_absolute_url()),
        "reaches_phones": reaches_phones(request),
    }
    return render(request, "hall/projector.html", context)


@public_page
def slides(event: Tournament) -> Page:
    groups = panels_of(groups_to_show(event), SLIDES)
    return "hall/_slides.html", {"call_slides": call_slides(event), "groups": groups}
