"""Repeats Django's finished answer to a public page, without running Django.

The middleware costs several times as much as the cached page behind it. Nothing is decided here: an answer is repeated,
headers and all, only to a request that is the same in everything that Django looked at, and only while Django has
lately given out its ETag. A write through this process ends that at once, and any other within `TRUST_SECONDS`.
"""

import threading
import time
from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpRequest, parse_cookie

TRUST_SECONDS = 0.5
MOST_BYTES = 8 * 2**20
# Roughly what an answer's headers and bookkeeping take.
_OVERHEAD_BYTES = 4096
_OFFER = "moemoe.repeat_until"
_IS_CHANGE = "moemoe.changed_public_pages"
# With the language cookie and gzip, this is all that a public answer depends on.
_DECIDING = (
    "REQUEST_METHOD",
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "SCRIPT_NAME",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_LANGUAGE",
)

_Question = tuple[str, ...]


class _Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    etag: str


def allow_repeats(request: HttpRequest, until: float = float("inf")) -> None:
    """Say that the answer, which must have an ETag, is the same for everybody. `until` is on the monotonic clock."""
    request.META[_OFFER] = until


def note_change(request: HttpRequest, *, changes_pages: bool) -> None:
    """Say that a read has changed what public pages show, or that a write has not."""
    request.META[_IS_CHANGE] = changes_pages


def changes_pages(environ: WSGIEnvironment) -> bool:
    """Of a request that has been answered."""
    return bool(environ.get(_IS_CHANGE, environ["REQUEST_METHOD"] not in ("GET", "HEAD")))


def holds(environ: WSGIEnvironment, etag: str) -> bool:
    """Whether the reader has this version already."""
    return etag.removeprefix("W/") in environ.get("HTTP_IF_NONE_MATCH", "")


def takes_gzip(environ: WSGIEnvironment) -> bool:
    return "gzip" in environ.get("HTTP_ACCEPT_ENCODING", "")


class Shortcut:
    """Wraps a WSGI application that has done its work, on the same `environ`, by the time that it returns."""

    def __init__(self, site: WSGIApplication) -> None:
        self._site = site
        # Each question has two: the page, and the 304 for a reader who holds it.
        self._answers: dict[tuple[_Question, bool], _Answer] = {}
        self._trusted_until: dict[str, float] = {}
        self._bytes = 0
        self._keeping = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        try:
            return self._read(environ, start_response) if is_read else self._site(environ, start_response)
        finally:
            if changes_pages(environ):
                self._trusted_until = {}

    def _read(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_AUTHORIZATION" in environ:
            return self._site(environ, start_response)
        question = question_of(environ)
        if answer := self._recall(question, environ):
            start_response(answer.status, list(answer.headers))
            return [answer.body]
        return self._ask(question, environ, start_response)

    def recall(self, environ: WSGIEnvironment) -> tuple[str, list[tuple[str, str]], bytes] | None:
        """The status, headers and body that a call would repeat, if any. It never blocks."""
        answer = None if "HTTP_AUTHORIZATION" in environ else self._recall(question_of(environ), environ)
        return answer[:3] if answer else None

    def _recall(self, question: _Question, environ: WSGIEnvironment) -> _Answer | None:
        for is_held in (True, False):
            answer = self._answers.get((question, is_held))
            if answer and holds(environ, answer.etag) == is_held and self._trusts(answer.etag):
                return answer
        return None

    def _trusts(self, etag: str) -> bool:
        return time.monotonic() < self._trusted_until.get(etag, 0)

    def _ask(self, question: _Question, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Both are taken before Django reads the database. A write in the meantime replaces the dictionary, and so
        # discards the trust that is noted below.
        trusted_until, asked_at = self._trusted_until, time.monotonic()
        started: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            started[:] = status, list(headers)
            return start_response(status, headers, *error)

        response = self._site(environ, start)
        if _OFFER not in environ or not (etag := repeatable_etag(*started)):
            return response
        answer = _Answer(started[0], started[1], b"".join(response), etag)
        # Closing is what ends Django's request, and gives back its database connection.
        if hasattr(response, "close"):
            response.close()
        self._keep(question, answer)
        trusted_until[etag] = min(environ[_OFFER], asked_at + TRUST_SECONDS)
        return [answer.body]

    def _keep(self, question: _Question, answer: _Answer) -> None:
        size = len(answer.body) + sum(map(len, question)) + _OVERHEAD_BYTES
        with self._keeping:
            # Starting again costs each page one trip through Django, which is too little to be worth choosing.
            if self._bytes + size > MOST_BYTES:
                self._answers, self._trusted_until, self._bytes = {}, {}, 0
            if size <= MOST_BYTES:
                self._answers[question, answer.status.startswith("304")] = answer
                self._bytes += size


def question_of(environ: WSGIEnvironment) -> _Question:
    language = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
    return *[environ.get(name, "") for name in _DECIDING], language, "gzip" if takes_gzip(environ) else ""


def repeatable_etag(status: str, headers: list[tuple[str, str]]) -> str | None:
    """None if middleware has since turned the answer into an error, or added a cookie that is one visitor's own."""
    cookies = {value.partition("=")[0].strip() for name, value in headers if name == "Set-Cookie"}
    if status.startswith(("200", "304")) and cookies <= {settings.LANGUAGE_COOKIE_NAME}:
        return dict(headers).get("ETag")
    return None
