"""What the site is handed by `serve`, and on which threads."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIRequest

from tournament.hosting.environment import THREADS
from tournament.hosting.gateway import Gateway


async def get(gateway, path, headers=(), client="192.168.1.5:50000"):
    sent = []
    scope = SimpleNamespace(
        method="GET",
        path=path,
        query_string="lang=ja",
        server="127.0.0.1:8000",
        client=client,
        http_version="1.1",
        scheme="http",
        headers=SimpleNamespace(items=lambda: headers),
    )
    await gateway(scope, SimpleNamespace(response_bytes=lambda *answer: sent.extend(answer)))
    return sent[0], sent[2]


def gateway_to(view):
    def site(environ, start_response):
        start_response("200 OK", [])
        return [view(WSGIRequest(environ)) or b""]

    def recall(environ):
        return ("200 OK", [], b"cached") if environ["PATH_INFO"] == "/cached/" else None

    return Gateway(site, recall=recall, largest=0)


def run(coroutine):
    """On a thread of its own, because browser tests keep a loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


def request_for(*arguments, **options):
    seen = []
    run(get(gateway_to(seen.append), *arguments, **options))
    return seen[0]


def test_django_sees_the_address_as_it_was_sent():
    request = request_for("/t/眼鏡/", client="[fe80::1]:50000")
    assert (request.path, request.GET["lang"], request.META["REMOTE_ADDR"]) == ("/t/眼鏡/", "ja", "fe80::1")


def test_repeated_headers_are_joined_and_none_can_pass_for_the_proxys():
    forwarded = [("x-forwarded-for", "1.1.1.1"), ("x-forwarded-for", "2.2.2.2"), ("x_forwarded_for", "3.3.3.3")]
    request = request_for("/", [("cookie", "a=1"), ("cookie", "b=2"), *forwarded])
    assert (request.COOKIES, request.headers["X-Forwarded-For"]) == ({"a": "1", "b": "2"}, "1.1.1.1,2.2.2.2")


def test_cached_pages_and_health_are_answered_while_every_thread_is_stuck():
    freed, stuck = threading.Event(), set()

    def view(request):
        if request.path == "/slow/":
            stuck.add(threading.current_thread())
            freed.wait()
        return request.path.encode()

    async def visit(gateway):
        slow = asyncio.gather(*(get(gateway, "/slow/") for _ in range(3 * THREADS)))
        while len(stuck) < THREADS:
            await asyncio.sleep(0.001)
        quick = [await get(gateway, path) for path in ("/cached/", "/health")]
        freed.set()
        return quick, await slow

    quick, slow = run(visit(gateway_to(view)))
    assert quick == [(200, b"cached"), (200, b"/health")]
    assert (slow, len(stuck)) == ([(200, b"/slow/")] * 3 * THREADS, THREADS)


def test_a_thread_outlives_an_error_in_the_site():
    gateway = gateway_to(lambda request: b"fine" if request.path == "/" else 1 / 0)
    for _ in range(THREADS):
        with pytest.raises(ZeroDivisionError):
            run(get(gateway, "/broken/"))
    assert run(get(gateway, "/")) == (200, b"fine")
