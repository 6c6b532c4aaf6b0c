"""Public pages are rendered once for each change of their event, and each group once for each change of its own.

They hold no CSRF token, message or clock reading. While one thread renders a page, the others serve the last copy.
"""

import gzip
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, overload

from django.core.cache import cache
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournament.digests import fingerprint
from tournament.display.groups import GroupDisplay
from tournament.display.pages import Page, page_html, page_view_of
from tournament.models import Group, Tournament
from tournament.release import release
from tournament.right_of_way import RIGHT_OF_WAY
from tournament.views.access import visible_event

__all__ = ["Page", "group_html", "page_html", "page_view_of", "public_page"]

PageView = Callable[..., Page]
View = Callable[..., HttpResponse]

KEEP_SECONDS = 3600
# With so many players, results come faster than a page is worth rendering, and rendering would starve the referees.
LARGE_EVENT = 128
LARGE_EVENT_REST_SECONDS = 0.3
_rendering = [threading.Lock() for _ in range(64)]


@dataclass(frozen=True)
class Copy:
    etag: str
    gzipped: bytes
    # On the monotonic clock. Until then it is served even if the event has changed.
    good_until: float


@overload
def public_page(view: PageView) -> View: ...
@overload
def public_page(*, running_scores: bool) -> Callable[[PageView], View]: ...
def public_page(view: PageView | None = None, *, running_scores: bool = True) -> View | Callable[[PageView], View]:
    """The view takes the event and the address's other parts. Without the request, it cannot vary by reader.

    With `running_scores=False` the page shows nothing that a hand in mid-match changes, so its copy outlasts one.
    """
    return _cached(view, running_scores) if view else partial(_cached, running_scores=running_scores)


def _cached(view: PageView, running_scores: bool) -> View:
    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        uuid, stamp, is_public = _glance_at(slug, "stamp" if running_scores else "results_stamp")
        if not is_public:
            visible_event(request, slug)
        key = fingerprint(uuid, get_language(), request.path)
        etag = f'W/"{fingerprint(key, stamp, release())}"'

        @RIGHT_OF_WAY.given()
        def render() -> Copy:
            event = get_object_or_404(Tournament, uuid=uuid, is_public=is_public)
            html = page_html(view(event, **parts), event, request.path, etag=etag)
            rest = LARGE_EVENT_REST_SECONDS if event.players.count() > LARGE_EVENT else 0
            return Copy(etag, gzip.compress(html.encode(), 6), time.monotonic() + rest)

        if _has(request, etag):
            return _with_headers(HttpResponseNotModified(), etag, is_public)
        copy = _latest(key, etag, render)
        return _with_headers(_response(request, copy), copy.etag, is_public)

    # Decorators around this one copy the attribute, so `page_view_of` still finds it.
    serve.page_view = view  # type: ignore[attr-defined]
    return serve


def group_html(group: Group, template: str) -> SafeString:
    key = fingerprint(group.stage.tournament.uuid, group.pk, group.stamp, template, get_language())
    html: str | None = cache.get(key)
    if html is None:
        html = render_to_string(template, {"event": group.stage.tournament, "shown": GroupDisplay(group)})
        cache.set(key, html, KEEP_SECONDS)
    return mark_safe(html)


def _glance_at(slug: str, stamp: str) -> tuple[object, object, bool]:
    """In SQL, because every spectator's poll comes here, and the ORM would cost more than all the rest of it."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT uuid, {stamp}, is_public FROM tournament_tournament WHERE slug = %s", [slug])
        found: tuple[object, object, bool] | None = cursor.fetchone()
    if found is None:
        raise Http404
    return found


def _latest(key: str, etag: str, render: Callable[[], Copy]) -> Copy:
    copy: Copy | None = cache.get(key)
    if copy and (copy.etag == etag or time.monotonic() < copy.good_until):
        return copy
    lock = _rendering[hash(key) % len(_rendering)]
    if not lock.acquire(blocking=copy is None) and copy:
        return copy
    try:
        copy = cache.get(key)
        if copy is None or copy.etag != etag:
            cache.set(key, copy := render(), KEEP_SECONDS)
        return copy
    finally:
        lock.release()


def _has(request: HttpRequest, etag: str) -> bool:
    return etag.removeprefix("W/") in request.headers.get("If-None-Match", "")


def _response(request: HttpRequest, copy: Copy) -> HttpResponse:
    if _has(request, copy.etag):
        return HttpResponseNotModified()
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(copy.gzipped, headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(copy.gzipped))


def _with_headers(response: HttpResponse, etag: str, is_public: bool) -> HttpResponse:
    response["ETag"] = etag
    patch_vary_headers(response, ["Accept-Encoding"])
    if is_public:
        # A browser asks every time; a CDN may answer for one second.
        response["Cache-Control"] = "public, max-age=0, s-maxage=1"
    else:
        add_never_cache_headers(response)
    return response
