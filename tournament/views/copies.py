"""What anybody may read is made once for each change of its event, and kept gzipped under an ETag."""

import gzip
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language

from tournament.digests import fingerprint
from tournament.models import Player
from tournament.release import release
from tournament.shortcut import allow_repeats, holds, takes_gzip

KEEP_SECONDS = 3600
# With more players, results come faster than a page is worth making, and making it would starve the referees. So when
# several people are asking, a new copy rests: it is served for a moment even though the event has changed.
LARGE_EVENT = 128
LARGE_EVENT_REST_SECONDS = 0.5
# How soon readers look again for the copy that another thread is making.
_LOOK_AGAIN_SECONDS = 0.05


class Glance(NamedTuple):
    # SQLite gives these as text.
    uuid: UUID | str
    stamp: UUID | str
    results_stamp: UUID | str
    is_public: bool


class ETags(NamedTuple):
    """Both are current. A copy takes the second if a hand in mid-match cannot change it."""

    with_running_scores: str
    without: str

    def chosen(self, running_scores: bool) -> str:
        return self.with_running_scores if running_scores else self.without


# Gives the ETag that it chose, and the text.
Maker = Callable[[ETags], tuple[str, str]]


@dataclass(frozen=True)
class Copy:
    etag: str
    gzipped: bytes
    # On the monotonic clock. Until then it is served even if the event has changed.
    good_until: float
    is_of_large_event: bool = False


@dataclass
class _Press:
    """Lets one thread make a copy, and notes whether others came for it meanwhile."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    has_queue: bool = False


_presses = [_Press() for _ in range(64)]


def glance_at(slug: str) -> Glance | None:
    """In SQL, because the ORM would cost more than all the rest of a poll."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT uuid, stamp, results_stamp, is_public FROM tournament_tournament WHERE slug = %s", [slug]
        )
        found = cursor.fetchone()
    return Glance(*found) if found else None


def copied(
    request: HttpRequest, event: Glance, make: Maker, *, content_type: str | None = None, exact_if_small: bool = False
) -> HttpResponse:
    """Answer from the copy of this address, calling `make` if a new one is needed.

    While one thread makes it, the others serve the last. With `exact_if_small`, only a large event's readers are ever
    given a copy that is out of date.
    """
    key = fingerprint(event.uuid, get_language(), _route(request))
    etags = ETags(_etag(key, "running", event.stamp), _etag(key, "results", event.results_stamp))
    copy: Copy | None = cache.get(key)
    if held := next((etag for etag in etags if holds(request.META, etag)), None):
        response: HttpResponse = HttpResponseNotModified(headers={"ETag": held})
    else:
        if copy is None or not _will_do(copy, etags):
            spare = copy if copy and (copy.is_of_large_event or not exact_if_small) else None
            copy = _renewed(key, etags, event, make, spare)
        response = _response(request, copy, content_type)
    patch_vary_headers(response, ["Accept-Encoding"])

    is_large = copy is not None and copy.is_of_large_event
    if event.is_public and response["ETag"] in etags and (is_large or not exact_if_small):
        allow_repeats(request)
    elif event.is_public and copy and is_large:
        allow_repeats(request, until=max(copy.good_until, time.monotonic() + _LOOK_AGAIN_SECONDS))
    return response


def _etag(*parts: object) -> str:
    return f'W/"{fingerprint(*parts, release())}"'


def _route(request: HttpRequest) -> object:
    """Not the path: a number can be written with any amount of leading zeros, and each would be another copy."""
    found = request.resolver_match
    return (found.route, found.kwargs) if found else request.path


def _will_do(copy: Copy, etags: ETags) -> bool:
    return copy.etag in etags or time.monotonic() < copy.good_until


def _renewed(key: str, etags: ETags, event: Glance, make: Maker, spare: Copy | None) -> Copy:
    press = _presses[hash(key) % len(_presses)]
    if not press.lock.acquire(blocking=False):
        press.has_queue = True
        if spare:
            return spare
        press.lock.acquire()
    try:
        copy: Copy | None = cache.get(key)
        if copy is None or not _will_do(copy, etags):
            press.has_queue = False
            etag, text = make(etags)
            gzipped = gzip.compress(text.encode(), 6)
            is_large = Player.objects.filter(tournament__uuid=event.uuid).count() > LARGE_EVENT
            rest = LARGE_EVENT_REST_SECONDS if is_large and press.has_queue else 0
            cache.set(key, copy := Copy(etag, gzipped, time.monotonic() + rest, is_large), KEEP_SECONDS)
        return copy
    finally:
        press.lock.release()


def _response(request: HttpRequest, copy: Copy, content_type: str | None) -> HttpResponse:
    headers = {"ETag": copy.etag}
    if holds(request.META, copy.etag):
        return HttpResponseNotModified(headers=headers)
    if takes_gzip(request.META):
        return HttpResponse(copy.gzipped, content_type, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(copy.gzipped), content_type, headers=headers)
