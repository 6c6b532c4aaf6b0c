"""What the views under a player's link share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from tournament.models import Player
from tournament.own_page.models import player_with
from tournament.services.writing import Author, Refused
from tournament.views.referee.matches import is_from_outbox


def holder_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the player and the token. No cookie gives any right here, so there is no request to forge."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def admit(request: HttpRequest, token: str, **parts: Any) -> HttpResponse:
        player = player_with(token)
        if player is None:
            return dead_link(request)
        try:
            return view(request, player, token, **parts)
        except Refused as refusal:
            if is_from_outbox(request) and request.method == "POST":
                return JsonResponse({"problem": str(refusal)}, status=409)
            context = {"event": player.tournament, "token": token, "problem": str(refusal)}
            return render(request, "own_page/refused.html", context, status=409)

    return admit


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "own_page/dead_link.html", status=404)


def author(player: Player) -> Author:
    return Author(player.name, is_player=True, is_on_page=True)


def back_home(request: HttpRequest, token: str) -> HttpResponse:
    """The page's script wants only to know that it arrived."""
    return JsonResponse({"problem": ""}) if is_from_outbox(request) else redirect("own_page:home", token)
