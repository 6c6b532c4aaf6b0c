"""A player's own page. A whole hall polls it, so it touches no session and is rendered only when it has changed."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from tournament.digests import fingerprint
from tournament.own_page.display.page import page_at
from tournament.own_page.views.holder import dead_link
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
    etag = f'W/"{fingerprint(found.page, get_language(), release())}"'
    if holds(request.META, etag):
        return HttpResponseNotModified(headers={"ETag": etag})
    context = {"event": found.event, "page": found.page, "token": token, "home": request.path, "etag": etag}
    response = render(request, "own_page/home.html", context)
    response["ETag"] = etag
    return response
