"""How a referee gets in: a private link, then a name."""

from collections.abc import Callable
from functools import wraps
from secrets import token_hex
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.forms.referees import NameForm
from tournament.models import RefereeLink, lookups
from tournament.throttle import TOKENS
from tournament.views.access import LINKS_KEY, NAME_KEY, PHONE_KEY, Official, find_official
from tournament.views.forms import posted

MOST_LINKS_ON_A_PHONE = 100


def referee_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view takes the official in place of the slug."""

    @never_cache
    @wraps(view)
    def admit(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        event = lookups.event_at(slug)
        official = find_official(request, event, parts.get("match_id")) if event else None
        if official is None:
            return render(request, "referee/no_link.html", status=404)
        if not official.name and view.__name__ != "name":
            return redirect("referee:name", slug)
        return view(request, official, **parts)

    return admit


@never_cache
@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Move the token into the session, so that it leaves the address bar at once."""
    if TOKENS.blocks(request):
        return render(request, "referee/no_link.html", {"throttled": True}, status=429)
    link = RefereeLink.objects.filter(token=token, is_revoked=False).first()
    if link is None:
        TOKENS.count(request)
        return render(request, "referee/no_link.html", status=404)
    official = find_official(request, link.tournament, link.match_id) if link.match_id else None
    if link.match and official and not (official.is_organiser or official.is_player) and official.may_score(link.match):
        return redirect("confirming:scanned", link.tournament.slug, link.match_id)
    hold_link(request, link)
    return redirect("referee:matches", link.tournament.slug)


def hold_link(request: HttpRequest, link: RefereeLink) -> None:
    held = [each for each in request.session.get(LINKS_KEY, []) if each != link.token]
    request.session[LINKS_KEY] = [*held, link.token][-MOST_LINKS_ON_A_PHONE:]
    request.session.setdefault(PHONE_KEY, token_hex(16))


@referee_view
def name(request: HttpRequest, official: Official) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": official.name})
    if form.is_valid():
        request.session[NAME_KEY] = form.cleaned_data["name"]
        return redirect("referee:matches", official.event.slug)
    return render(
        request, "referee/name.html", {"event": official.event, "form": form, "is_player": official.is_player}
    )
