"""Runs the WSGI site behind RSGI, granian's asynchronous interface, so that no thread ever waits for a phone.

Under granian's own WSGI interface a thread reads the body, and nothing can end that read but the client. Here an event
loop takes the body and repeats cached pages, and only what is left goes to the few threads that may use the database.
"""

import asyncio
import io
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from queue import SimpleQueue
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian._granian import RSGIHTTPProtocol
from granian.rsgi import Scope

from tournament.hosting.bodies import Answer, Body, NotWhole, has_body
from tournament.hosting.environment import HEALTH_THREADS, THREADS
from tournament.hosting.load import LOAD, LoadMeter

# How long a client may say nothing in the middle of a request, or between two. Polls come more often than this.
QUIET_SECONDS = 20


class Gateway:
    """`recall` gives a request's answer if it is at hand, and must not block. `largest` is as for `Body`."""

    def __init__(
        self, site: WSGIApplication, *, recall: Callable[[WSGIEnvironment], Answer | None], largest: int
    ) -> None:
        self._recall = recall
        self._largest = largest
        self._load = LoadMeter()
        self._pages = _Threads(site, THREADS)
        # A monitor should hear of a database that hangs, and not queue behind the requests that it has caught.
        self._health = _Threads(site, HEALTH_THREADS)

    async def __call__(self, scope: Scope, protocol: RSGIHTTPProtocol) -> None:
        environ = _environ(scope)
        environ[LOAD] = self._load.share()
        threads = self._health if environ["PATH_INFO"] == "/health" else self._pages
        if has_body(environ):
            try:
                with Body(environ, self._largest) as body:
                    if body.wanted:
                        await _receive(body, protocol)
                    body.finish()
                    await threads.answer(environ, protocol)
            except NotWhole as error:
                status, headers, content = error.answer(environ)
                _send(protocol, (status, [*headers, ("Connection", "close")], content))
        elif answer := self._recall(environ):
            _send(protocol, answer)
        else:
            await threads.answer(environ, protocol)


class _Threads:
    """Not a ThreadPoolExecutor, whose futures cost as much again as a bare Django view."""

    def __init__(self, site: WSGIApplication, count: int) -> None:
        self._site = site
        self._requests: SimpleQueue[tuple[WSGIEnvironment, RSGIHTTPProtocol, asyncio.Future[None]]] = SimpleQueue()
        for _ in range(count):
            threading.Thread(target=self._work, daemon=True).start()

    def answer(self, environ: WSGIEnvironment, protocol: RSGIHTTPProtocol) -> asyncio.Future[None]:
        answered = asyncio.get_running_loop().create_future()
        self._requests.put((environ, protocol, answered))
        return answered

    def _work(self) -> None:
        while True:
            self._serve(*self._requests.get())

    def _serve(self, environ: WSGIEnvironment, protocol: RSGIHTTPProtocol, answered: asyncio.Future[None]) -> None:
        try:
            _send(protocol, _run(self._site, environ))
        except BaseException as error:
            # granian logs it and answers 500, and this thread lives on.
            answered.get_loop().call_soon_threadsafe(answered.set_exception, error)
        else:
            answered.get_loop().call_soon_threadsafe(answered.set_result, None)


def _environ(scope: Scope) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": io.BytesIO(),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        if "_" in name:
            continue
        key = name.upper().replace("-", "_")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
            if key in environ:
                value = environ[key] + ("; " if name == "cookie" else ",") + value
        environ[key] = value
    return environ


async def _receive(body: Body, protocol: RSGIHTTPProtocol) -> None:
    try:
        async with asyncio.timeout(QUIET_SECONDS) as deadline:
            async for piece in protocol:
                body.add(piece)
                if not body.wanted:
                    break
                deadline.reschedule(asyncio.get_running_loop().time() + QUIET_SECONDS)
    except TimeoutError:
        raise NotWhole(HTTPStatus.REQUEST_TIMEOUT) from None


def _run(site: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    """The whole answer, so that the thread is free however slowly the client reads it."""
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        started[:] = status, headers

    response = site(environ, start_response)
    try:
        content = b"".join(response)
    finally:
        if hasattr(response, "close"):
            response.close()
    return started[0], started[1], content


def _send(protocol: RSGIHTTPProtocol, answer: Answer) -> None:
    status, headers, content = answer
    protocol.response_bytes(int(status[:3]), headers, content)
