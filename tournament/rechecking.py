"""Repeats Django's answer to a poll for as long as the view's own quick check says that it would be the same.

It is for answers that change too often for `shortcut.py`, or differ by token. A check is one small query, so the answer
is never out of date, whichever server made the change. Running Django would cost about ten times as much.
"""

import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DatabaseError, connection
from django.http import HttpRequest

from tournament.shortcut import holds, question_of, repeatable_etag

MOST_ANSWERS = 2048
_LONGEST_QUESTION = 1000
_OFFER = "moemoe.repeat_while"

Check = Callable[[], bool]


class _Answer(NamedTuple):
    headers: list[tuple[str, str]]
    # None if Django only said that the reader had it already.
    body: bytes | None
    etag: str
    is_current: Check


def repeat_while(request: HttpRequest, is_current: Check) -> None:
    """Say that the answer, which must have an ETag, is the same for every request with this one's Authorization."""
    request.META[_OFFER] = is_current


class Rechecker:
    """Wraps a WSGI application that has done its work, on the same `environ`, by the time that it returns."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        self._answers: dict[tuple[str, ...], _Answer] = {}
        self._keeping = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            return self._site(environ, start_response)
        question = (*question_of(environ), environ.get("HTTP_AUTHORIZATION", ""))
        if answer := self._answers.get(question):
            is_held = holds(environ, answer.etag)
            if is_held and _passes(answer.is_current):
                start_response("304 Not Modified", [each for each in answer.headers if not _is_of_body(each[0])])
                return [b""]
            if not is_held and answer.body is not None and _passes(answer.is_current):
                start_response("200 OK", list(answer.headers))
                return [answer.body]
        return self._ask(question, environ, start_response)

    def _ask(
        self, question: tuple[str, ...], environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        started: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            started[:] = status, list(headers)
            return start_response(status, headers, *error)

        response = self._site(environ, start)
        if (
            _OFFER not in environ
            or sum(map(len, question)) > _LONGEST_QUESTION
            or not (etag := repeatable_etag(*started))
        ):
            return response
        body = b"".join(response)
        # Closing is what ends Django's request, and gives back its database connection.
        if hasattr(response, "close"):
            response.close()
        self._keep(question, _Answer(started[1], body if started[0].startswith("200") else None, etag, environ[_OFFER]))
        return [body]

    def _keep(self, question: tuple[str, ...], answer: _Answer) -> None:
        with self._keeping:
            self._answers.pop(question, None)
            self._answers[question] = answer
            if len(self._answers) > MOST_ANSWERS:
                del self._answers[next(iter(self._answers))]


def _is_of_body(header: str) -> bool:
    return header in ("Content-Type", "Content-Length")


def _passes(check: Check) -> bool:
    try:
        return check()
    except DatabaseError:
        # Django will meet the same fault, and knows what to answer.
        return False
    finally:
        # As at the end of a request, so that a pooled connection goes back.
        connection.close_if_unusable_or_obsolete()
