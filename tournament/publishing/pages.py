"""Rendering a public page from its address alone, with no request."""

from django.http import Http404
from django.urls import Resolver404, resolve

from tournament.display.pages import page_html, page_view_of
from tournament.models import Tournament


def is_page_of(event: Tournament, path: str) -> bool:
    """Whether the address is one of the event's pages that look the same to everybody."""
    try:
        return path.startswith(event.get_absolute_url()) and page_view_of(resolve(path).func) is not None
    except Resolver404:
        return False


def static_html(event: Tournament, path: str) -> str:
    """The page without what needs a server. Raises Http404 as the page itself would."""
    route = resolve(path)
    view = page_view_of(route.func)
    if view is None:
        raise Http404
    parts = {name: value for name, value in route.kwargs.items() if name != "slug"}
    return page_html(view(event, **parts), event, path, published=True)
