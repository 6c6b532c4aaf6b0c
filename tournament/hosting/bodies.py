"""Takes a request's whole body before Django sees any of it. Django would take half a form for a whole one."""

import io
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import Any, Self
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from tournament.hosting.launching import LARGEST_BACKUP, admits

logger = logging.getLogger(__name__)

# A status, headers and content, as WSGI has them.
Answer = tuple[str, list[tuple[str, str]], bytes]

_LARGEST_IN_MEMORY = 2**16
# A client that is cut off while sending shows a network error and not our answer, so this much is read and dropped.
_LARGEST_READ = 2**28

# Nothing has chosen the reader's language yet, so these are in both.
_REASONS = {
    HTTPStatus.BAD_REQUEST: (
        "送信が途中で切れたため、保存していません。前のページに戻って、もう一度送信してください。",
        "The request was cut short, so nothing was saved. Send it again.",
    ),
    HTTPStatus.REQUEST_TIMEOUT: (
        "送信が途中で止まったため、保存していません。前のページに戻って、もう一度送信してください。",
        "The rest of the request did not arrive, so nothing was saved. Send it again.",
    ),
    HTTPStatus.LENGTH_REQUIRED: (
        "Content-Length がないため、保存していません。",
        "The request needs a Content-Length. Nothing was saved.",
    ),
    HTTPStatus.SERVICE_UNAVAILABLE: (
        "サーバーのディスクに書き込めないため、保存していません。主催者に知らせてください。",
        "The server cannot write to its disk, so nothing was saved. Tell the organiser.",
    ),
}


class NotWhole(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status

    def answer(self, environ: WSGIEnvironment) -> Answer:
        japanese, english = _REASONS[self.status]
        if _is_for_api(environ):
            kind, text = "application/json", json.dumps({"detail": english})
        else:
            kind, text = "text/plain; charset=utf-8", f"{japanese}\n{english}\n"
        headers = [("Content-Type", kind), ("Cache-Control", "no-store")]
        return f"{self.status.value} {self.status.phrase}", headers, text.encode()


class Body:
    """A body as it arrives. One past `largest` bytes is not kept: the site gets its length, and words the refusal."""

    def __init__(self, environ: WSGIEnvironment, largest: int) -> None:
        self._environ = environ
        length = environ.get("CONTENT_LENGTH", "")
        self._declared = int(length) if length.isdecimal() else None
        if self._declared is None and not environ.get("wsgi.input_terminated"):
            raise NotWhole(HTTPStatus.LENGTH_REQUIRED)
        # Only an organiser has a large file to send.
        has_session = f"{settings.SESSION_COOKIE_NAME}=" in environ.get("HTTP_COOKIE", "")
        self._largest = largest if has_session else min(largest, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        if admits(environ):
            self._largest = LARGEST_BACKUP
        self._size = 0

    def __enter__(self) -> Self:
        self._file = SpooledTemporaryFile(_LARGEST_IN_MEMORY)
        return self

    def __exit__(self, *error: object) -> None:
        # On a full disk, closing fails as the writing did.
        with suppress(OSError):
            self._file.close()

    @property
    def wanted(self) -> int:
        """How many more bytes to read, at the most."""
        if self._declared is None:
            return max(_LARGEST_READ - self._size, 0)
        return self._declared - self._size if self._declared <= _LARGEST_READ else 0

    def add(self, piece: bytes) -> None:
        self._size += len(piece)
        if self._length <= self._largest:
            with _on_disk():
                self._file.write(piece)

    def finish(self) -> None:
        """Put the body in the connection's place, if it is whole."""
        if self._declared is not None and self.wanted:
            raise NotWhole(HTTPStatus.BAD_REQUEST)
        # granian does not say whether chunks came to their end. Half of a JSON object never parses; half a form does.
        if self._declared is None and self._size and not _is_for_api(self._environ):
            raise NotWhole(HTTPStatus.LENGTH_REQUIRED)
        with _on_disk():
            self._file.seek(0)
        self._environ["CONTENT_LENGTH"] = str(self._length)
        self._environ["wsgi.input"] = self._file if self._length <= self._largest else _Dropped()

    @property
    def _length(self) -> int:
        return self._declared or self._size


def has_body(environ: WSGIEnvironment) -> bool:
    return environ.get("CONTENT_LENGTH", "") not in ("", "0") or "HTTP_TRANSFER_ENCODING" in environ


def whole_bodies(site: WSGIApplication, *, largest: int) -> WSGIApplication:
    """For any WSGI server. How long a client may take is for that server to say."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not has_body(environ):
            return site(environ, start_response)
        try:
            with Body(environ, largest) as body:
                _receive(body, environ["wsgi.input"])
                return site(environ, start_response)
        except NotWhole as error:
            status, headers, content = error.answer(environ)
            start_response(status, headers)
            return [content]

    return application


def _receive(body: Body, stream: InputStream) -> None:
    try:
        while body.wanted and (piece := stream.read(min(body.wanted, _LARGEST_IN_MEMORY))):
            body.add(piece)
    except OSError as error:
        raise NotWhole(HTTPStatus.BAD_REQUEST) from error
    body.finish()


class _Dropped(io.RawIOBase):
    def readinto(self, buffer: Any) -> int:
        raise OSError("The body was too large to keep.")


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.error("アップロードを保存できません / Cannot keep an upload: %s", error)
        raise NotWhole(HTTPStatus.SERVICE_UNAVAILABLE) from error


def _is_for_api(environ: WSGIEnvironment) -> bool:
    return str(environ.get("PATH_INFO")).startswith("/api/")
