"""Limits wrong guesses, or sign-ups, from one address. Ask `blocks` before checking a guess, and `count` a wrong one.

A right guess writes nothing. The price is that guesses already being checked are not yet counted, so the limit can be
passed by at most the number of server threads.
"""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournament.models.accounts import Attempt

_RECENT_ATTEMPTS = 'SELECT COUNT(*) FROM tournament_attempt WHERE "key" = %s AND expires_at > %s'


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    window: timedelta = timedelta(minutes=10)

    def blocks(self, request: HttpRequest) -> bool:
        """In SQL, because every call with an API token asks, and the ORM would take ten times as long."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(_RECENT_ATTEMPTS, [self._key(request), now])
            attempts: int = cursor.fetchone()[0]
        return attempts >= self.limit

    def count(self, request: HttpRequest) -> None:
        now = timezone.now()
        Attempt.objects.filter(expires_at__lte=now).delete()
        Attempt.objects.create(key=self._key(request), expires_at=now + self.window)

    def _key(self, request: HttpRequest) -> str:
        return salted_hmac(self.name, _client(request), algorithm="sha256").hexdigest()


PASSWORDS = Throttle("passwords", limit=10)
# Higher, because a whole hall may share one address, and an old link is an honest mistake.
TOKENS = Throttle("tokens", limit=30)


def _client(request: HttpRequest) -> str:
    text: str = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_PROXY:
        # Our proxy adds the last entry; the client may have written the rest.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address):
        # One IPv6 subscriber has a whole /64 to choose from.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return text
