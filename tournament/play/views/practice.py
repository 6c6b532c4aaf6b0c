"""A practice table, the link that invites a friend to it, and the organisers' switch."""

import json

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.errors import Illegal
from scoring.games import scorer_for
from tournament.hosting import public_url, reaches_phones
from tournament.play.display.practice import guest_view
from tournament.play.display.table_page import table_context
from tournament.play.forms.practice import GuestForm
from tournament.play.models.practice import Guest, PracticeClosure, PracticeGame
from tournament.play.services import practice
from tournament.play.views.rationing import rationed
from tournament.views.forms import posted, refusal_on
from tournament.views.once import acts_once

SEAT_COOKIE = "practice_seat"
LONGEST_MOVE = 1000
read_or_post = require_http_methods(["GET", "HEAD", "POST"])


def seated(guest: Guest) -> HttpResponse:
    """Leads to the guest's table. A cookie leads them back to it if they open the invitation again."""
    response = redirect(guest)
    invitation = reverse("play:invitation", args=[guest.practice.invitation])
    response.set_cookie(SEAT_COOKIE, guest.token, max_age=24 * 60 * 60, path=invitation, httponly=True, samesite="Lax")
    return response


@never_cache
@require_safe
@rationed
def table(request: HttpRequest, token: str) -> HttpResponse:
    if not (guest := _guests().filter(token=token).first()):
        return _gone(request)
    game = guest.practice
    setup = {"url": reverse("play:practice_view", args=[token]), "isAlone": game.has_bots}
    context = table_context(game.game, game.secret_state["rules"], {}, **setup)
    if not game.has_bots:
        address = public_url(request, reverse("play:invitation", args=[game.invitation]))
        context |= {"invitation": address, "reaches_phones": reaches_phones(request)}
    return render(request, "play/practice.html", context)


# No cookie is involved: the address itself is the secret.
@csrf_exempt
@never_cache
@read_or_post
@rationed
def view(request: HttpRequest, token: str) -> HttpResponse:
    if not (guest := _guests().filter(token=token).first()):
        return _refusal(404, "This practice game has ended.")
    if request.method == "POST":
        return _move(request, guest)
    if request.headers.get("If-None-Match", "").removeprefix("W/") == _etag(guest.practice):
        return HttpResponseNotModified(headers={"ETag": _etag(guest.practice)})
    return _shown(guest.practice, guest.seat)


def _move(request: HttpRequest, guest: Guest) -> HttpResponse:
    try:
        sent = json.loads(request.read(LONGEST_MOVE))
        version, move = sent["version"], sent["move"]
    except (ValueError, KeyError, TypeError, RecursionError):
        return _refusal(422, "Send a JSON object with a version and a move.")
    try:
        return _shown(practice.play(guest, version, move), guest.seat)
    except PracticeGame.DoesNotExist:
        return _refusal(404, "This practice game has ended.")
    except Illegal as error:
        if error.code == "old_version":
            return _refusal(409, "The table has moved on since that version.")
        return _refusal(422, "That is not one of your moves.")


@never_cache
@read_or_post
@rationed
@acts_once
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST takes a seat, since chat programs open every link that they are sent."""
    game = PracticeGame.objects.filter(invitation=token, has_bots=False, expires_at__gt=timezone.now()).first()
    if game is None:
        return _gone(request)
    guests = list(game.guests.order_by("seat"))
    if known := next((guest for guest in guests if guest.token == request.COOKIES.get(SEAT_COOKIE)), None):
        return redirect(known)
    form = GuestForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            return seated(practice.join(game, form.cleaned_data["name"]))
    context = {"form": form, "scorer": scorer_for(game.game), "guests": guests, "is_full": len(guests) >= game.seats}
    return render(request, "play/invitation.html", context)


@never_cache
@read_or_post
@login_required
@acts_once
def switch(request: HttpRequest) -> HttpResponse:
    match request.POST.get("turn"):
        case "off":
            practice.close(request.user.get_username())
            messages.success(request, _("Practice games are off."))
        case "on":
            practice.reopen()
            messages.success(request, _("Practice games are on."))
        case _:
            games = PracticeGame.objects.filter(expires_at__gt=timezone.now()).count()
            context = {"closure": PracticeClosure.objects.first(), "games": games, "most": practice.MOST_GAMES}
            return render(request, "play/switch.html", context)
    return redirect("play:practice_switch")


def _guests() -> QuerySet[Guest]:
    return Guest.objects.select_related("practice").filter(practice__expires_at__gt=timezone.now())


def _etag(game: PracticeGame) -> str:
    return f'"{game.revision}-{get_language()}"'


def _shown(game: PracticeGame, seat: int) -> HttpResponse:
    return JsonResponse(guest_view(game, seat), headers={"ETag": _etag(game)})


def _refusal(status: int, detail: str) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status)


def _gone(request: HttpRequest) -> HttpResponse:
    return render(request, "play/gone.html", status=404)
