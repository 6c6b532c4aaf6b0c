"""Answers a repeated poll without running Django, by asking the function that its view left behind.

It is for answers that change too often for `shortcut.py`, or differ by token. The function looks at the database each
time, so the answer is never out of date, whichever server made the change. Only the headers are Django's last.
"""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DatabaseError, connection
from django.http import HttpRequest

from tournament.shortcut import holds, question_of, repeatable_etag

MOST_READERS = 1024
KEEP_SECONDS = 600
_LONGEST_QUESTION = 1000
_OFFER = "moemoe.answer_again"

# Gives the ETag and the body as they are now, or None if Django must answer.
Again = Callable[[], tuple[str, bytes] | None]
_Question = tuple[str, ...]


class _Reader(NamedTuple):
    again: Again
    content_type: str
    # Those that do not depend on the body.
    headers: list[tuple[str, str]]
    kept_at: float


def answer_again(request: HttpRequest, again: Again, content_type: str) -> None:
    """Say how to answer the next request that is like this one, and has the same Authorization."""
    request.META[_OFFER] = again, content_type


class Rechecker:
    """Wraps a WSGI application that has done its work, on the same `environ`, by the time that it returns."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        # Oldest first.
        self._readers: dict[_Question, _Reader] = {}
        self._keeping = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            return self._site(environ, start_response)
        question = (*question_of(environ), environ.get("HTTP_AUTHORIZATION", ""))
        reader = self._readers.get(question)
        if reader is None or (answer := _outside_django(reader.again)) is None:
            return self._ask(question, environ, start_response)
        etag, body = answer
        headers = [*reader.headers, ("ETag", etag)]
        if holds(environ, etag):
            start_response("304 Not Modified", headers)
            return [b""]
        start_response("200 OK", [*headers, ("Content-Type", reader.content_type), ("Content-Length", str(len(body)))])
        return [body]

    def _ask(self, question: _Question, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            started[:] = status, list(headers)
            return start_response(status, headers, *error)

        response = self._site(environ, start)
        if _OFFER in environ and sum(map(len, question)) <= _LONGEST_QUESTION and repeatable_etag(*started):
            again, content_type = environ[_OFFER]
            lasting = [each for each in started[1] if each[0] not in ("ETag", "Content-Type", "Content-Length")]
            self._keep(question, _Reader(again, content_type, lasting, time.monotonic()))
        return response

    def _keep(self, question: _Question, reader: _Reader) -> None:
        with self._keeping:
            readers = self._readers
            readers.pop(question, None)
            readers[question] = reader
            while len(readers) > MOST_READERS or next(iter(readers.values())).kept_at < reader.kept_at - KEEP_SECONDS:
                del readers[next(iter(readers))]


def _outside_django(again: Again) -> tuple[str, bytes] | None:
    try:
        return again()
    except DatabaseError:
        # Django will meet the same fault, and knows what to answer.
        return None
    finally:
        # As at the end of a request, so that a pooled connection goes back.
        connection.close_if_unusable_or_obsolete()
