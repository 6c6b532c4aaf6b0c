"""Keeps practice from slowing an event: it gets two of the server's threads at most, and a share of one core.

While the server is busy, that share all but goes.
"""

import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament import shortcut
from tournament.hosting.load import LOAD
from tournament.views.forms import to_send_again

View = Callable[..., HttpResponse]

# Past this share of a core, requests begin to queue for Python, and practice is left about one move a second.
_BUSY = 0.4
_SHARE_WHEN_BUSY, _MOST_WHEN_BUSY = 0.01, 0.02


class Ration:
    """Processor time to spend, which comes back at `share` of a second each second, up to `most` seconds."""

    def __init__(self, share: float, most: float, threads: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._share, self._most, self._clock = share, most, clock
        self._left, self._counted_at = most, clock()
        self._threads = threading.BoundedSemaphore(threads)
        self._counting = threading.Lock()

    def begin(self, load: float = 0) -> bool:
        """Never waits, since that would hold a thread. If it gives True, `end` must follow."""
        share, most = (_SHARE_WHEN_BUSY, _MOST_WHEN_BUSY) if load > _BUSY else (self._share, self._most)
        with self._counting:
            now = self._clock()
            self._left = min(most, self._left + (now - self._counted_at) * share)
            self._counted_at = now
            return self._left > 0 and self._threads.acquire(blocking=False)

    def end(self, spent: float) -> None:
        with self._counting:
            self._left -= spent
        self._threads.release()


PRACTICE = Ration(share=0.15, most=3, threads=2)


def rationed(view: View) -> View:
    @wraps(view)
    def serve(request: HttpRequest, **parts: Any) -> HttpResponse:
        # Or each practice move would send every event's cached pages through Django again.
        shortcut.note_change(request, changes_pages=False)
        if not PRACTICE.begin(request.META.get(LOAD, 0)):
            return _busy(request)
        began = time.thread_time()
        try:
            return view(request, **parts)
        finally:
            PRACTICE.end(time.thread_time() - began)

    return serve


def _busy(request: HttpRequest) -> HttpResponse:
    """The table's script asks again by itself, and so does a page. A form is offered again as it was filled in."""
    if "text/html" not in request.headers.get("Accept", ""):
        return HttpResponse(status=429, headers={"Retry-After": "1"})
    response = render(request, "play/busy.html", {"fields": to_send_again(request.POST)}, status=429)
    if request.method != "POST":
        response["Refresh"] = "2"
    return response
