"""The real site behind the shortcut. `reached` counts the requests that got as far as Django."""

import gc
import gzip
import time
import tracemalloc
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import RequestFactory

from tests.events import ORGANISER, make_event, play
from tournament import shortcut
from tournament.services import events, tokens
from tournament.shortcut import TRUST_SECONDS, Shortcut
from tournament.views import copies

PAGE = "/t/cup/"
MATCHES = "/api/v1/tournaments/cup/matches"


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes


class Site:
    def __init__(self):
        self.django, self.front, self.reached = WSGIHandler(), Shortcut(self._inside), 0
        # Runs once, when Django has made its next answer and the shortcut has yet to see it.
        self.meanwhile = None

    def _inside(self, environ, start_response):
        self.reached += 1
        response = self.django(environ, start_response)
        meanwhile, self.meanwhile = self.meanwhile, None
        if meanwhile:
            meanwhile()
        return response

    def ask(self, path=PAGE, method="GET", **headers):
        started = []
        environ = RequestFactory().generic(method, path, headers=headers).environ
        body = b"".join(self.front(environ, lambda *given: started.extend(given)))
        return Answer(int(started[0][:3]), dict(started[1]), body)

    def write(self, change):
        """As a form would make it: in the course of a POST."""
        self.meanwhile = change
        self.ask("/nowhere/", "POST")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still until a test moves it."""

    class Clock:
        now = time.monotonic()

        def monotonic(self):
            return self.now

    monkeypatch.setattr(shortcut, "time", stopped := Clock())
    monkeypatch.setattr(copies, "time", stopped)
    return stopped


@pytest.fixture
def event(owner):
    return make_event("AB", owner=owner, slug="cup")


@pytest.fixture
def site(event):
    # As Django's test client does, so that the test's transaction stays open.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield Site()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_a_page_is_repeated_with_all_its_headers_and_no_query(site, django_assert_num_queries):
    first = site.ask()
    with django_assert_num_queries(0):
        again = site.ask(cookie="csrftoken=mine; sessionid=mine")
    assert (again, site.reached) == (first, 1)
    assert "frame-ancestors 'none'" in again.headers["Content-Security-Policy"]
    assert (again.headers["X-Frame-Options"], again.headers["X-Content-Type-Options"]) == ("DENY", "nosniff")


def test_a_poll_takes_one_query_and_then_none(site, django_assert_num_queries):
    page = site.ask()
    with django_assert_num_queries(1):
        first = site.ask(if_none_match=page.headers["ETag"])
    with django_assert_num_queries(0):
        assert site.ask(if_none_match=page.headers["ETag"]) == first
        assert site.ask(if_none_match='W/"older"') == site.ask() == page
    assert (first.status, first.body, first.headers["X-Frame-Options"], site.reached) == (304, b"", "DENY", 2)


@pytest.mark.parametrize(
    ("path", "headers", "language"),
    [
        (PAGE, {"accept_language": "ja-JP,en;q=0.5"}, "ja"),
        (PAGE, {"cookie": "other=1; django_language=ja"}, "ja"),
        (PAGE, {"cookie": "django_language=en", "accept_language": "ja"}, "en"),
        (f"{PAGE}?lang=ja", {"cookie": "django_language=en"}, "ja"),
    ],
)
def test_each_reader_gets_their_own_language(site, path, headers, language):
    site.ask(), site.ask(accept_language="ja")
    first, again = site.ask(path, **headers), site.ask(path, **headers)
    assert (again, again.headers["Content-Language"], site.reached) == (first, language, 3)
    assert f'<html lang="{language}"'.encode() in again.body
    assert ("django_language=ja" in again.headers.get("Set-Cookie", "")) == ("?lang=" in path)


def test_gzip_goes_only_to_those_who_take_it_and_head_has_the_same_headers(site):
    for _ in range(2):
        zipped, plain, head = site.ask(accept_encoding="gzip, br"), site.ask(), site.ask(method="HEAD")
        assert (gzip.decompress(zipped.body), zipped.headers["Content-Encoding"]) == (plain.body, "gzip")
        assert head.headers == plain.headers
    assert site.reached == 3


def test_a_host_that_is_not_ours_is_refused_though_the_page_is_remembered(site):
    assert [site.ask(host=host).status for host in ("localhost", "other.example", "localhost")] == [200, 400, 200]


def test_behind_a_proxy_plain_http_is_still_sent_to_https(site, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    site = Site()
    answers = [site.ask(x_forwarded_proto=scheme) for scheme in ("https", "http", "https")]
    assert ([each.status for each in answers], site.reached) == ([200, 301, 200], 2)
    assert answers[2].headers["Strict-Transport-Security"] == "max-age=60"


ENDINGS = {
    "made a draft": lambda event: events.update_event(event, ORGANISER, is_public=False),
    "renamed": lambda event: events.update_event(event, ORGANISER, slug="other"),
    "deleted": events.delete_event,
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("path", [PAGE, MATCHES])
def test_an_event_is_gone_at_once_when_it_is(site, event, monkeypatch, ending, path):
    monkeypatch.setattr(copies, "LARGE_EVENT", 1)
    etag = site.ask(path).headers["ETag"]
    site.ask(path, if_none_match=etag)
    site.write(lambda: ENDINGS[ending](event))
    assert (site.ask(path).status, site.ask(path, if_none_match=etag).status) == (404, 404)


def test_an_answer_that_was_on_its_way_when_the_event_became_a_draft_is_not_repeated(site, event):
    site.meanwhile = lambda: site.write(lambda: ENDINGS["made a draft"](event))
    assert [site.ask().status, site.ask().status] == [200, 404]


def test_what_an_organiser_sees_of_a_draft_is_not_repeated_to_others(site, event, desk):
    ENDINGS["made a draft"](event)
    assert site.ask(cookie=f"sessionid={desk.session.session_key}").status == 200
    assert site.ask().status == 404


def test_a_write_by_another_process_is_seen_within_half_a_second(site, event, clock):
    before = site.ask()
    play(event, A=4321, B=0)
    assert site.ask() == before
    clock.now += TRUST_SECONDS
    assert (b"4321" in site.ask().body, TRUST_SECONDS) == (True, 0.5)


def test_one_trip_through_django_renews_the_page_for_every_kind_of_browser(site, clock):
    browsers = ["ja", "ja-JP", "ja,en;q=0.9"]
    for _ in range(2):
        clock.now += TRUST_SECONDS
        assert [site.ask(accept_language=each).status for each in browsers] == [200, 200, 200]
    assert site.reached == 3 + 1


def test_the_api_of_a_small_event_shows_even_another_servers_write_at_once(site, event):
    site.ask(MATCHES)
    play(event, A=4321, B=0)
    assert b"4321" in site.ask(MATCHES).body


def test_the_api_of_a_large_event_is_repeated_but_not_to_a_reader_with_a_token(site, event, owner, monkeypatch):
    monkeypatch.setattr(copies, "LARGE_EVENT", 1)
    before = site.ask(MATCHES)
    play(event, A=4321, B=0)
    assert (site.ask(MATCHES), site.reached) == (before, 1)
    assert b"4321" in site.ask(MATCHES, authorization=f"Bearer {tokens.issue(owner)}").body
    assert site.ask(MATCHES, authorization="Bearer wrong").status == 401


def test_other_pages_and_errors_are_never_repeated(site):
    statuses = [site.ask(path).status for path in ["/", "/t/cup/players/99/"] * 2]
    assert (statuses, site.reached) == ([200, 404, 200, 404], 4)


def test_memory_is_bounded_whatever_addresses_and_headers_arrive(site, monkeypatch):
    monkeypatch.setattr(shortcut, "MOST_BYTES", 100_000)
    site.ask("/t/cup/players/1/")
    tracemalloc.start()
    try:
        for number in range(200):
            path = f"/t/cup/players/{'0' * number}1/?from={number}{'x' * 10_000}"
            assert site.ask(path, accept_language=f"en-{number}").status == 200
        # The test client leaves its addresses there.
        urlsplit.cache_clear()
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    # Kept whole, they would take 3 MB.
    assert held < 600_000
