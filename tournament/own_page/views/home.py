"""A player's own page. A whole hall polls it, so it touches no session and is rendered only when it has changed."""

from functools import lru_cache, partial

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from tournament.digests import fingerprint
from tournament.models import Tournament
from tournament.own_page.display.page import Found, page_at
from tournament.own_page.views.holder import dead_link
from tournament.rechecking import answer_again
from tournament.release import release
from tournament.services.timing.tables import welcome_back
from tournament.shortcut import holds


@gzip_page
@require_safe
def home(request: HttpRequest, token: str) -> HttpResponse:
    response = _answer(request, token)
    response["Cache-Control"] = "private, no-store"
    return response


def _answer(request: HttpRequest, token: str) -> HttpResponse:
    found = page_at(token, timezone.now())
    if found and found.is_due_back:
        # With no referee and no desk open, nothing else would call their match.
        welcome_back(found.event)
        found = page_at(token, timezone.now())
    if found is None:
        return dead_link(request)
    etag = _etag(found)
    if holds(request.META, etag):
        answer_again(request, partial(_etag_now, token, get_language()), "")
        return HttpResponseNotModified(headers={"ETag": etag})
    event, page = found.event, found.page
    own = render_to_string(
        "own_page/_own.html", {"event": event, "page": page, "token": token, "home": request.path, "etag": etag}
    )
    # A tab in the background shows only its title.
    title = " · ".join(["▶ " + _("You are on"), page.name]) if page.next and page.next.is_called else page.name
    frame = _frame(event, event.results_stamp, get_language())
    return HttpResponse(frame.replace("<!--title-->", escape(title)).replace("<!--own-->", own), headers={"ETag": etag})


def _etag(found: Found) -> str:
    return f'W/"{fingerprint(found.page, get_language(), release())}"'


def _etag_now(token: str, language: str | None) -> tuple[str, None] | None:
    with override(language):
        found = page_at(token, timezone.now())
        return (_etag(found), None) if found and not found.is_due_back else None


@lru_cache(maxsize=32)
def _frame(event: Tournament, results_stamp: object, language: str) -> str:
    """Around the player's own part. It takes twice as long to render, and is the same for them all."""
    return render_to_string("own_page/home.html", {"event": event})
