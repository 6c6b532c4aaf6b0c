"""Addresses that are handed to other people, in links and QR codes."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from tournament.hosting.network import is_local_only


def public_url(request: HttpRequest, path: str) -> str:
    """The address of `path` for somebody else's device, even if this request came through 127.0.0.1."""
    origin = settings.PUBLIC_URL or settings.LAN_URL
    return f"{origin}{path}" if origin else request.build_absolute_uri(path)


def reaches_phones(request: HttpRequest) -> bool:
    """Whether `public_url` means anything on another device."""
    return not is_local_only(urlsplit(public_url(request, "/")).hostname or "")


def scoring_url(request: HttpRequest, path: str) -> str:
    """For a page that keeps entries on the phone. LINE's own browser has separate storage, and would strand them."""
    return f"{public_url(request, path)}?openExternalBrowser=1"
