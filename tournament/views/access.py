"""Who may see and write what. To anyone else, a thing is simply not there."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from secrets import token_hex

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from scoring.fold import Kind
from scoring.forms import EntryForm
from tournament.models import Match, RefereeLink, Tournament, lookups
from tournament.models.matches import MatchQuerySet
from tournament.services.writing import Author, Downstream

LINKS_KEY = "referee_links"
NAME_KEY = "referee_name"
PHONE_KEY = "phone"


@dataclass(frozen=True)
class Official:
    """Somebody who may score some of an event's matches."""

    event: Tournament
    name: str
    is_organiser: bool
    links: list[RefereeLink]
    # The match that the request is about, if it is about one.
    match_id: int | None = None

    def matches(self) -> MatchQuerySet:
        matches = Match.objects.of(self.event)
        return matches if self.is_organiser else matches.filter(reduce(or_, (link.scope for link in self.links)))

    def may_score(self, match: Match) -> bool:
        return self.is_organiser or any(link.covers(match) for link in self.links)

    @property
    def home(self) -> str:
        return "organiser:desk" if self.is_organiser else "referee:matches"

    @property
    def own_page(self) -> str:
        """Its address, for a player who came to the sheet from there."""
        return ""

    def sheet_url(self, match_id: int) -> str:
        return reverse("referee:sheet", args=[self.event.slug, match_id])

    def may_use(self, form: type[EntryForm]) -> bool:
        if self.is_player and form.kind == Kind.FORFEIT:
            return False
        return self.is_organiser or not form.is_for_organisers

    @property
    def is_player(self) -> bool:
        """A referee may also play, and is a player in that match alone."""
        own = [link.match_id for link in self.links]
        return bool(own) and (all(own) or (self.match_id is not None and self.match_id in own))

    def author(self, request: HttpRequest) -> Author:
        if self.is_organiser:
            return organiser(request)
        phone = request.session.setdefault(PHONE_KEY, token_hex(16))
        author = replace(
            answering(request, self.name), phone=phone, is_referee=not self.is_player, is_player=self.is_player
        )
        return author.without_choices()


def find_official(request: HttpRequest, event: Tournament, match_id: int | None = None) -> Official | None:
    if request.user.is_authenticated and event.organisers.filter(pk=request.user.pk).exists():
        return Official(event, request.user.get_username(), True, [])
    tokens = request.session.get(LINKS_KEY, [])
    links = lookups.live_links(event, tokens)
    usable = [link for link in links if event.players_may_score or not link.match_id]
    return Official(event, request.session.get(NAME_KEY, ""), False, usable, match_id) if usable else None


def visible_event(request: HttpRequest, slug: str) -> Tournament:
    """Only a draft looks at the session, so that public pages can be cached for everyone."""
    event = get_object_or_404(Tournament, slug=slug)
    if not event.is_public and not find_official(request, event):
        raise Http404
    return event


def organised_event(request: HttpRequest, slug: str, lock: bool = False) -> Tournament:
    events = Tournament.objects.select_for_update(of=["self"], no_key=True) if lock else Tournament.objects.all()
    return get_object_or_404(events, slug=slug, organisers=request.user.pk or 0)


def organiser(request: HttpRequest) -> Author:
    return answering(request, request.user.get_username())


def answering(request: HttpRequest, name: str) -> Author:
    """A person is shown a write's effects first, and their answer comes back with the form."""
    answer, shown = request.POST.get("downstream", ""), request.POST.get("shown")
    return Author(
        name,
        Downstream(answer) if answer in tuple(Downstream) else Downstream.PREVIEW,
        is_on_page=True,
        shown=None if shown is None else frozenset(shown.split()),
    )
