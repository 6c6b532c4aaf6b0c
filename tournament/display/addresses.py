"""Whether the QR codes that people have scanned still lead to this computer."""

from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournament.hosting import public_url
from tournament.hosting.network import is_local_only, lan_addresses
from tournament.models import Tournament


def address_warning(request: HttpRequest, event: Tournament) -> str:
    now = _origin(request)
    if _has_left_its_network():
        return (
            _(
                "This computer is no longer at %s, so phones cannot reach it. "
                "Rejoin the same network, or restart the server and show the QR codes again."
            )
            % now
        )
    shown_at = event.referee_links.filter(is_revoked=False, match=None).exclude(shown_at__in=["", now])
    # A code that named localhost never worked on a phone.
    before = {origin for origin in shown_at.values_list("shown_at", flat=True) if not is_local_only(_host(origin))}
    if not before:
        return ""
    return _(
        "The address has changed from %(before)s to %(now)s since QR codes were shown. "
        "Referees and spectators must scan new ones."
    ) % {"before": ", ".join(sorted(before)), "now": now}


def note_cards_printed(request: HttpRequest, event: Tournament, *, are_all: bool) -> None:
    """The organiser's session remembers where players' cards lead. One new card leaves the others as they were."""
    origin, key = _origin(request), _cards_key(event)
    if not is_local_only(_host(origin)) and (are_all or key not in request.session):
        request.session[key] = origin


def cards_warning(request: HttpRequest, event: Tournament) -> str:
    now = _origin(request)
    before = request.session.get(_cards_key(event), now)
    if before == now:
        return ""
    return _("Players' cards were printed for %(before)s, but the address is now %(now)s. Print them again.") % {
        "before": before,
        "now": now,
    }


def _cards_key(event: Tournament) -> str:
    return f"player_cards_printed_for_{event.pk}"


def _origin(request: HttpRequest) -> str:
    return public_url(request, "/").removesuffix("/")


def _has_left_its_network() -> bool:
    """The server looked up its address when it started. Only IPv4 addresses are listed."""
    host = _host(settings.LAN_URL)
    if settings.PUBLIC_URL or not host or ":" in host:
        return False
    return host not in lan_addresses(ifaddr.get_adapters())


def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""
