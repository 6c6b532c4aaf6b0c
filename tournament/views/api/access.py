"""Who is calling, and which events they may read or change. Cookies count for nothing here, so CSRF cannot arise."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.security import HttpBearer

from tournament.models import Tournament
from tournament.services import tokens
from tournament.services.writing import Author, Downstream
from tournament.throttle import Throttle

# Apart from the referees' links, so that a script with an old token cannot lock the hall out.
GUESSES = Throttle("api_tokens", limit=30)


class OrganiserToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        if GUESSES.blocks(request):
            raise HttpError(429, _("Too many wrong tries. Wait 10 minutes, then try again."))
        if organiser := tokens.holder(token.strip()):
            return organiser
        GUESSES.count(request)
        raise HttpError(401, _("This token is not known, or has been revoked."))


def caller(request: HttpRequest) -> User | None:
    """A reader need not send a token, but one that is sent must be right."""
    organiser: User | None = getattr(request, "auth", None) or OrganiserToken()(request)
    return organiser


def author(request: HttpRequest, downstream: str | None = None) -> Author:
    return Author(str(caller(request)), Downstream(downstream or Downstream.GUARD))


def readable_event(request: HttpRequest, slug: str) -> Tournament:
    organiser, event = caller(request), Tournament.objects.filter(slug=slug).first()
    if event is None or not (event.is_public or _organises(organiser, event)):
        raise HttpError(404, _("There is no event at the address “%s”.") % slug)
    return event


def own_event(request: HttpRequest, slug: str) -> Tournament:
    event = readable_event(request, slug)
    if not _organises(caller(request), event):
        raise HttpError(403, _("Only this event's organisers can change it."))
    return event


def _organises(organiser: User | None, event: Tournament) -> bool:
    return organiser is not None and event.organisers.filter(pk=organiser.pk).exists()
