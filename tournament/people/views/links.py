"""Linking players to people: in all of an organiser's events, in one, or one player."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.models import Player, Tournament
from tournament.people.display.suggestions import known_to, suggestions, unlinked
from tournament.people.forms import NOBODY, LinkForm, SuggestionsForm, field_of
from tournament.people.models import identity_of
from tournament.people.services import entering, linking
from tournament.services.writing import Refused
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.once import acts_once
from tournament.views.organiser.base import done, form_page, organiser_view, player_at

PLAYERS_ON_A_PAGE = 200


@never_cache
@login_required
@acts_once
def people(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    return _suggesting(request, Player.objects.filter(tournament__organisers=user), "people/people.html", {})


@organiser_view
def in_event(request: HttpRequest, event: Tournament) -> HttpResponse:
    linked = event.players.filter(identity__person__name__gt="").select_related("identity__person")
    return _suggesting(request, event.players.all(), "people/in_event.html", {"event": event, "linked": linked})


def _suggesting(request: HttpRequest, players: QuerySet[Player], template: str, more: dict[str, Any]) -> HttpResponse:
    user = cast(User, request.user)
    known = known_to(user)
    found = suggestions(unlinked(players), known)
    listed = [player for suggestion in found for player in suggestion.players]
    page = Paginator(listed, PLAYERS_ON_A_PAGE).get_page(request.GET.get("page"))
    data = posted(request)
    # An answer is not found by the page's number, because others may have been linked since it was drawn.
    asked = set(page) if data is None else {player for player in listed if field_of(player) in data}
    form = SuggestionsForm(data, [part for suggestion in found if (part := suggestion.among(asked)).players])
    if form.is_valid():
        with refusal_on(form):
            linking.link(user, links := form.links())
            count = sum(len(link.players) for link in links)
            messages.success(request, ngettext("Linked %d player.", "Linked %d players.", count) % count)
            return redirect(request.path)
    return render(request, template, {"form": form, "page": page, "known": known, **more})


@organiser_view
def of_player(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    user, player = cast(User, request.user), player_at(event, number)
    identity = identity_of(player)
    if identity and not identity.name:
        raise Refused(_("%s has been erased, and cannot be linked again.") % player)
    current = identity.person_id if identity else None
    free = [each for each in known_to(user) if event.pk not in each.events or each.person.pk == current]
    form = LinkForm(posted(request), free, current)
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            if form.cleaned_data["person"] == NOBODY:
                linking.unlink(user, player)
            else:
                linking.link(user, [linking.Link([player], form.person)], relink=True)
            messages.success(request, _("Saved."))
            return redirect("people:in_event", event.slug)
    hint = _("Their results here count towards that person's career and rating.")
    return form_page(request, event, form, tab="players", title=str(player), hint=hint)


@require_POST
@organiser_view
def seed(request: HttpRequest, event: Tournament) -> HttpResponse:
    try:
        rated = entering.seed_by_rating(event, organiser(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("people:in_event", event.slug)
    message = _("Seeded by rating, and the draw is made again. Rated players: %d. Any others come after them.")
    return done(request, message % rated, "players", event)
