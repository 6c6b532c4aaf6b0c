"""A public page is a function of its event and address alone, so it can be rendered with no request."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

from tournament.models import Tournament

# A template and its context.
Page = tuple[str, dict[str, Any]]


class PublicFile(NamedTuple):
    """A public answer that is not a page, such as a picture."""

    content: bytes
    content_type: str


def file_view_of(routed: Callable[..., Any]) -> Callable[..., PublicFile] | None:
    """What `public_file` wrapped, if an address leads to such a file."""
    return getattr(routed, "file_view", None)


def page_view_of(routed: Callable[..., Any]) -> Callable[..., Page] | None:
    """What `public_page` wrapped, if an address leads to such a page."""
    return getattr(routed, "page_view", None)


def club_view_of(routed: Callable[..., Any]) -> Callable[..., Page] | None:
    """Likewise for the ranking and the careers, which belong to no one event."""
    return getattr(routed, "club_view", None)


def page_html(page: Page, event: Tournament, path: str, **extra: object) -> str:
    template, context = page
    return render_to_string(template, {"event": event, "path": path, "origin": settings.PUBLIC_URL, **extra, **context})
