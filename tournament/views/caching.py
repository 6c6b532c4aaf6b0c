"""Public pages: the same for every reader, so they hold no CSRF token, message or clock reading."""

from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from typing import Any, overload

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, get_conditional_response
from django.views.decorators.http import require_safe

from tournament.display.pages import Page, PublicFile, page_html, page_view_of
from tournament.display.panels import group_html
from tournament.models import Notice, Tournament
from tournament.views.access import visible_event
from tournament.views.copies import KEEP_SECONDS, LARGE_EVENT, LARGE_EVENT_REST_SECONDS, Copy, ETags, copied, glance_at

__all__ = [
    "KEEP_SECONDS",
    "LARGE_EVENT",
    "LARGE_EVENT_REST_SECONDS",
    "Copy",
    "Page",
    "group_html",
    "page_html",
    "page_view_of",
    "public_file",
    "public_page",
]

# Most events have none, and this spares each of their pages a query.
_EVENTS = Tournament.objects.annotate(has_no_notice=~Exists(Notice.objects.filter(tournament=OuterRef("pk"))))

PageView = Callable[..., Page]
View = Callable[..., HttpResponse]


@overload
def public_page(view: PageView) -> View: ...
@overload
def public_page(*, running_scores: bool) -> Callable[[PageView], View]: ...
def public_page(view: PageView | None = None, *, running_scores: bool = True) -> View | Callable[[PageView], View]:
    """The view takes the event and the address's other parts. Without the request, it cannot vary by reader.

    With `running_scores=False` the page shows nothing that a hand in mid-match changes, so its copy outlasts one.
    A page that shows one only at times says so each time, with the key `running_scores` in its context.
    """
    return _cached(view, running_scores) if view else partial(_cached, running_scores=running_scores)


def _cached(view: PageView, running_scores: bool) -> View:
    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        seen = glance_at(slug)
        if seen is None:
            raise Http404
        if not seen.is_public:
            visible_event(request, slug)

        def render(etags: ETags) -> tuple[str, str]:
            event = get_object_or_404(_EVENTS, uuid=seen.uuid, is_public=seen.is_public)
            template, context = view(event, **parts)
            etag = etags.chosen(context.get("running_scores", running_scores))
            return etag, page_html((template, context), event, _plain_path(request), etag=etag)

        response = copied(request, seen, render)
        if seen.is_public:
            # A browser asks every time; a CDN may answer for one second.
            response["Cache-Control"] = "public, max-age=0, s-maxage=1"
        else:
            add_never_cache_headers(response)
        return response

    # Decorators around this one copy the attribute, so `page_view_of` still finds it.
    serve.page_view = view  # type: ignore[attr-defined]
    return serve


def public_file(*, max_age: int = 0) -> Callable[[Callable[..., PublicFile]], View]:
    """Like `public_page`, for an address that ends in a file's name. The server keeps no copy.

    The static site holds the file if a page links to it. A browser may keep it for `max_age` seconds without asking.
    """

    def decorate(view: Callable[..., PublicFile]) -> View:
        @require_safe
        @wraps(view)
        def serve(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
            event = visible_event(request, slug)
            content, content_type = view(event, **parts)
            etag = f'"{sha256(content).hexdigest()[:20]}"'
            caching = f"public, max-age={max_age}" if event.is_public else "private, no-store"
            response = HttpResponse(content, content_type, headers={"ETag": etag, "Cache-Control": caching})
            return get_conditional_response(request, etag, response=response) or response

        serve.file_view = view  # type: ignore[attr-defined]
        return serve

    return decorate


def _plain_path(request: HttpRequest) -> str:
    """The address as the site writes it, since every way of writing it shares one copy."""
    found = request.resolver_match
    return reverse(found.view_name, kwargs=found.kwargs) if found else request.path
