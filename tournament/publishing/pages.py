"""Rendering a public page from its address alone, with no request."""

from collections.abc import Callable
from typing import Any

from django.http import Http404
from django.urls import Resolver404, resolve

from tournament.display.pages import club_view_of, file_view_of, page_html, page_view_of
from tournament.models import Tournament


def is_page_of(event: Tournament, path: str) -> bool:
    """Whether the address is one of the event's pages that look the same to everybody, or the ranking or a career."""
    return _leads_to(page_view_of, event.get_absolute_url(), path) or _leads_to(club_view_of, "/people/", path)


def is_file_of(event: Tournament, path: str) -> bool:
    """Likewise, for a picture or another file."""
    return _leads_to(file_view_of, event.get_absolute_url(), path)


def _leads_to(view_of: Callable[[Callable[..., Any]], object], under: str, path: str) -> bool:
    try:
        return path.startswith(under) and view_of(resolve(path).func) is not None
    except Resolver404:
        return False


def static_file(event: Tournament, path: str) -> bytes:
    """Raises Http404 as the address itself would."""
    route = resolve(path)
    view = file_view_of(route.func)
    if view is None:
        raise Http404
    return view(event, **{name: value for name, value in route.kwargs.items() if name != "slug"}).content


def static_html(event: Tournament, path: str) -> str:
    """The page without what needs a server. Raises Http404 as the page itself would."""
    route = resolve(path)
    if club_view := club_view_of(route.func):
        return page_html(club_view(**route.kwargs), event, path, published=True)
    view = page_view_of(route.func)
    if view is None:
        raise Http404
    parts = {name: value for name, value in route.kwargs.items() if name != "slug"}
    return page_html(view(event, **parts), event, path, published=True)
