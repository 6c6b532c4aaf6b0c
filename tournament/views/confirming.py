"""Players scoring their own match, and a second person confirming a result."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.forms import Envelope
from tournament.hosting.links import scoring_url
from tournament.models import Match
from tournament.services import referees, results
from tournament.services.progress import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.access import Official
from tournament.views.forms import confirm_downstream
from tournament.views.referee.entrance import hold_link, referee_view


@require_POST
@referee_view
def confirm(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    match, envelope = _refereed(official, match_id), Envelope(request.POST)
    sheet = reverse("referee:sheet", args=[official.event.slug, match.pk])
    try:
        if envelope.is_valid():
            results.confirm(match, envelope.cleaned_data["follows"], official.author(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except DownstreamChange as change:
        if official.is_organiser or not change.effects.played:
            return confirm_downstream(request, official.event, change.effects, sheet)
        messages.error(request, _("This would change who plays a match that has begun. Ask the organiser to enter it."))
    return redirect(sheet)


@require_POST
@referee_view
def players_code(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    match = _refereed(official, match_id)
    try:
        link = referees.players_link(match, official.author(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("referee:sheet", official.event.slug, match.pk)
    context = {"event": official.event, "official": official, "match": match}
    return render(request, "confirming/code.html", context | {"address": scoring_url(request, link.get_absolute_url())})


@require_POST
@referee_view
def revoke_players_code(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    referees.revoke_players_link(_refereed(official, match_id), official.author(request))
    messages.success(request, _("That code no longer works, on any phone. You can show the players a new one."))
    return redirect("referee:sheet", official.event.slug, match_id)


@referee_view
def scanned(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    """A referee has scanned the players' code: to check it, or because they are one of the players."""
    match = get_object_or_404(official.matches().for_display(), pk=match_id)
    if request.method == "POST":
        hold_link(request, get_object_or_404(match.links, is_revoked=False))
        return redirect("referee:sheet", official.event.slug, match.pk)
    return render(request, "confirming/scanned.html", {"event": official.event, "official": official, "match": match})


def _refereed(official: Official, match_id: int) -> Match:
    if official.is_player:
        raise Http404
    return get_object_or_404(official.matches().for_display(), pk=match_id)
