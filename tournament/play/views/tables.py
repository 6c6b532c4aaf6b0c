"""An event's tables, for a player, a spectator and the projector. Each page's script asks the API for its view."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.display.pages import Page
from tournament.models import Match, Player, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.own_page.views.holder import holder_view
from tournament.play.display.table_page import table_context
from tournament.views.access import visible_event
from tournament.views.caching import public_page

LONGEST_ID = 16


@require_safe
@holder_view
def seat(request: HttpRequest, player: Player, token: str, match_id: int) -> HttpResponse:
    event = player.tournament
    match = _online(event).filter(pk=match_id, seats__player=player).first()
    if match is None:
        # A correction may have given them another match.
        return redirect("own_page:home", token)
    return render(request, "play/seat.html", _table_of(event, match, token=token) | {"token": token})


@public_page(running_scores=False)
def watch(event: Tournament, match_id: int) -> Page:
    return "play/watch.html", _table_of(event, get_object_or_404(_online(event), pk=match_id))


@never_cache
@require_safe
def projected(request: HttpRequest, slug: str) -> HttpResponse:
    """The match that was asked for, or else the first in play. When that is over, its page comes here again."""
    event, asked = visible_event(request, slug), request.GET.get("match", "")
    if asked.isdecimal() and len(asked) < LONGEST_ID:
        match = _online(event).filter(pk=asked).first()
    else:
        match = _online(event).filter(status=Match.Status.PLAYING).order_by("-group__stage__number", "number").first()
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={"HX-Redirect": request.path} if match else {})
    if match is None:
        return render(request, "play/no_table.html", {"event": event})
    return render(request, "play/projected.html", _table_of(event, match, follows=request.path))


def _online(event: Tournament) -> MatchQuerySet:
    return Match.objects.of(event).filter(group__stage__online=True).for_display()


def _table_of(event: Tournament, match: Match, **setup: object) -> dict[str, Any]:
    sheet = match.sheet
    equipment = sheet.equipment if sheet.is_begun else event.equipment
    url = reverse("api:play", args=[event.slug, match.pk])
    return {"event": event, "match": match, **table_context(sheet.game, sheet.rules, equipment, url=url, **setup)}
