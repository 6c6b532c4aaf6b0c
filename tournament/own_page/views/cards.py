"""Handing out players' links: on the screen, one by one, or as printed cards."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournament.display.addresses import note_cards_printed
from tournament.hosting import reaches_phones
from tournament.hosting.links import scoring_url
from tournament.models import PlayerLink, Tournament
from tournament.own_page.services import links
from tournament.roll import Roll
from tournament.views.access import organiser
from tournament.views.organiser.base import organiser_view

# Eight sheets of A4. A QR code takes some milliseconds to draw.
CARDS_IN_A_BATCH = 48


@require_safe
@organiser_view
def everyone(request: HttpRequest, event: Tournament) -> HttpResponse:
    return render(request, "own_page/links.html", {"event": event, "people": Roll(event).people})


@organiser_view
def one(request: HttpRequest, event: Tournament, identity: str) -> HttpResponse:
    """Posting renews it."""
    link = next(iter(links.hand_out(event, organiser(request), identity)), None)
    if link is None:
        raise Http404
    if request.method == "POST":
        links.renew(link, organiser(request))
        messages.success(request, _("The old link no longer works. Give %s this one.") % link)
        return redirect(request.path)
    context = {"event": event, "link": link, "identity": identity, "address": _address(request, link)}
    return render(request, "own_page/link.html", context | {"reaches_phones": reaches_phones(request)})


@require_safe
@organiser_view
def cards(request: HttpRequest, event: Tournament, identity: str = "") -> HttpResponse:
    held = links.hand_out(event, organiser(request), identity)
    note_cards_printed(request, event, are_all=not identity)
    page = Paginator(held, CARDS_IN_A_BATCH).get_page(request.GET.get("batch"))
    context = {"event": event, "page": page, "cards": [(link, _address(request, link)) for link in page]}
    return render(request, "own_page/cards.html", context | {"reaches_phones": reaches_phones(request)})


def _address(request: HttpRequest, link: PlayerLink) -> str:
    return scoring_url(request, link.get_absolute_url())
