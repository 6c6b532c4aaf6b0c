"""Answers a repeated poll without running Django, by asking the function that its view left behind.

It is for answers that change too often for `shortcut.py`, or differ by token. The function looks at the database each
time, so the answer is never out of date, whichever server made the change. Only the headers are Django's last.

A view may also let an answer rest, for `serve` to repeat with no query. A write through this process ends that at once.
"""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DatabaseError, connection
from django.http import HttpRequest

from tournament.hosting.bodies import Answer
from tournament.shortcut import changes_pages, holds, question_of, repeatable_etag

# Every player of the largest event.
MOST_READERS = 2048
KEEP_SECONDS = 600
_LONGEST_QUESTION = 1000
_OFFER = "moemoe.answer_again"
_IS_CONFINED = "moemoe.changed_only_this_path"

# The ETag and the body. With no body, it is good only for a reader who holds that ETag.
_Current = tuple[str, bytes | None]
# None if Django must answer.
Again = Callable[[], _Current | None]
# For how many seconds the answer that was just given may rest.
Rest = Callable[[], float]
_Question = tuple[str, ...]


@dataclass(slots=True)
class _Reader:
    again: Again
    content_type: str
    rest: Rest | None
    # Those that do not depend on the body.
    headers: list[tuple[str, str]]
    kept_at: float

    def answer(self, environ: WSGIEnvironment, current: _Current) -> Answer | None:
        etag, body = current
        headers = [*self.headers, ("ETag", etag)]
        if holds(environ, etag):
            return "304 Not Modified", headers, b""
        if body is None:
            return None
        return "200 OK", [*headers, ("Content-Type", self.content_type), ("Content-Length", str(len(body)))], body


def answer_again(request: HttpRequest, again: Again, content_type: str, rest: Rest | None = None) -> None:
    """Say how to answer the next request that is like this one, and has the same Authorization."""
    request.META[_OFFER] = again, content_type, rest


def note_confined(request: HttpRequest) -> None:
    """Say that a write has changed no resting answer but those at its own address."""
    request.META[_IS_CONFINED] = True


class Rechecker:
    """Wraps a WSGI application that has done its work, on the same `environ`, by the time that it returns."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        # Oldest first.
        self._readers: dict[_Question, _Reader] = {}
        # By path and question: what was last found, and until when it may be repeated.
        self._resting: dict[str, dict[_Question, tuple[_Current, float]]] = {}
        self._keeping = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_read = environ["REQUEST_METHOD"] == "GET"
        if is_read and (answer := self._recheck(environ)):
            start_response(answer[0], answer[1])
            return [answer[2]]
        try:
            return self._ask(environ, start_response) if is_read else self._site(environ, start_response)
        finally:
            if changes_pages(environ) and _IS_CONFINED not in environ:
                self._resting = {}
            else:
                self._resting.pop(environ["PATH_INFO"], None)

    def recall(self, environ: WSGIEnvironment) -> Answer | None:
        """An answer that is resting, if any. It never blocks."""
        if resting := self._resting.get(environ["PATH_INFO"]):
            reader, found = self._readers.get(question := _question(environ)), resting.get(question)
            if reader and found and time.monotonic() < found[1]:
                return reader.answer(environ, found[0])
        return None

    def _recheck(self, environ: WSGIEnvironment) -> Answer | None:
        if (reader := self._readers.get(question := _question(environ))) is None:
            return None
        # Taken before the database is read. A write in the meantime discards it, and so what is noted in it below.
        resting = self._resting.setdefault(environ["PATH_INFO"], {}) if reader.rest else None
        asked_at = time.monotonic()
        if (current := _outside_django(reader.again)) is None:
            return None
        if resting is not None and reader.rest:
            resting[question] = current, asked_at + reader.rest()
        return reader.answer(environ, current)

    def _ask(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        question = _question(environ)
        started: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            started[:] = status, list(headers)
            return start_response(status, headers, *error)

        response = self._site(environ, start)
        if _OFFER in environ and sum(map(len, question)) <= _LONGEST_QUESTION and repeatable_etag(*started):
            again, content_type, rest = environ[_OFFER]
            lasting = [each for each in started[1] if each[0] not in ("ETag", "Content-Type", "Content-Length")]
            self._keep(question, _Reader(again, content_type, rest, lasting, time.monotonic()))
        return response

    def _keep(self, question: _Question, reader: _Reader) -> None:
        with self._keeping:
            readers = self._readers
            readers.pop(question, None)
            readers[question] = reader
            while len(readers) > MOST_READERS or next(iter(readers.values())).kept_at < reader.kept_at - KEEP_SECONDS:
                del readers[next(iter(readers))]
                self._resting = {}


def _question(environ: WSGIEnvironment) -> _Question:
    return *question_of(environ), environ.get("HTTP_AUTHORIZATION", "")


def _outside_django(again: Again) -> _Current | None:
    try:
        return again()
    except DatabaseError:
        # Django will meet the same fault, and knows what to answer.
        return None
    finally:
        # As at the end of a request, so that a pooled connection goes back.
        connection.close_if_unusable_or_obsolete()
