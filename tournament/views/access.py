"""Who may see and write what. To anyone else, a thing is simply not there."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from scoring.fold import Kind
from scoring.forms import EntryForm
from tournament.models import Match, RefereeLink, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.services.writing import Author, Downstream

LINKS_KEY = "referee_links"
NAME_KEY = "referee_name"


@dataclass(frozen=True)
class Official:
    """Somebody who may score some of an event's matches."""

    event: Tournament
    name: str
    is_organiser: bool
    links: list[RefereeLink]

    def matches(self) -> MatchQuerySet:
        matches = Match.objects.of(self.event)
        return matches if self.is_organiser else matches.filter(reduce(or_, (link.scope for link in self.links)))

    @property
    def home(self) -> str:
        return "organiser:desk" if self.is_organiser else "referee:matches"

    def may_use(self, form: type[EntryForm]) -> bool:
        if self.is_player and form.kind == Kind.FORFEIT:
            return False
        return self.is_organiser or not form.is_for_organisers

    @property
    def is_player(self) -> bool:
        return any(link.match_id for link in self.links)

    def author(self, request: HttpRequest) -> Author:
        if self.is_organiser:
            return organiser(request)
        return Author(self.name, is_referee=not self.is_player, is_player=self.is_player)


def find_official(request: HttpRequest, event: Tournament) -> Official | None:
    if request.user.is_authenticated and event.organisers.filter(pk=request.user.pk).exists():
        return Official(event, request.user.get_username(), True, [])
    tokens = request.session.get(LINKS_KEY, [])
    links = event.referee_links.filter(token__in=tokens, is_revoked=False)
    usable = [link for link in links if event.players_may_score or not link.match_id]
    if not usable:
        return None
    # A referee may also play. The code scanned last says which they are doing now.
    is_player = bool(max(usable, key=lambda link: tokens.index(link.token)).match_id)
    in_role = [link for link in usable if bool(link.match_id) == is_player]
    return Official(event, request.session.get(NAME_KEY, ""), False, in_role)


def visible_event(request: HttpRequest, slug: str) -> Tournament:
    """Only a draft looks at the session, so that public pages can be cached for everyone."""
    event = get_object_or_404(Tournament, slug=slug)
    if not event.is_public and not find_official(request, event):
        raise Http404
    return event


def organised_event(request: HttpRequest, slug: str) -> Tournament:
    return get_object_or_404(Tournament, slug=slug, organisers=request.user.pk or 0)


def organiser(request: HttpRequest) -> Author:
    """An organiser is shown what a correction does to later matches, and their answer comes back with the form."""
    answer = request.POST.get("downstream", "")
    return Author(
        request.user.get_username(), Downstream(answer) if answer in tuple(Downstream) else Downstream.PREVIEW
    )
