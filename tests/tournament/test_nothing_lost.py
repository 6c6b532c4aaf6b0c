"""Real servers under races, kills and outages."""

import json
import os
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from copy import copy
from http.client import HTTPException
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from scoring.models import Entry
from tests.events import LEAGUE, ORGANISER, entry_url, envelope, make_event, referee, standing, write
from tests.relay import Relay
from tests.serving import serving
from tournament.models import Match, Milestone
from tournament.services import referees
from tournament.shortcut import TRUST_SECONDS

pytestmark = pytest.mark.slow

REFEREES = 32
KILLS = 20 if os.environ.get("CI") else 2
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs DATABASE_URL to name PostgreSQL.")


@pytest.fixture
def serve(transactional_db, tmp_path):
    """Starts a real server on the tests' own database."""
    Milestone.objects.create(key="example")
    variables, name = {"MOEMOE_SECRET_KEY": "shared by every server"}, connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        variables["DATABASE_URL"] = re.sub(r"/[^/?]+(?=\?|$)", f"/{name}", os.environ["DATABASE_URL"], count=1)
    elif sys.platform == "win32":
        pytest.skip("Shares the SQLite file through a symbolic link.")
    else:
        (tmp_path / "data").mkdir()
        (tmp_path / "data/moemoe.sqlite3").symlink_to(name)
    with ExitStack() as servers:
        yield lambda **options: servers.enter_context(serving(tmp_path, **variables | options))


@pytest.fixture
def event(transactional_db):
    return make_event(2 * REFEREES, LEAGUE | {"group_count": REFEREES}, slug="cup", rules={"dealer_turns": 50})


class Phone:
    def __init__(self, site, event):
        self.site = copy(site)
        self.site.opener = build_opener(ProxyHandler({}), cookies := HTTPCookieProcessor())
        self.site.get(referees.issue_link(event, ORGANISER).get_absolute_url())
        self.site.submit("/referee/cup/name/", {"name": "Ref"})
        self.token = next(cookie.value for cookie in cookies.cookiejar if cookie.name == "csrftoken")

    def send(self, path, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": self.token}).encode()
        return self.site._open(Request(self.site.url + path, body))

    def score_hands(self, path, follows, acknowledged, most=None, after_each=lambda: None):
        """The dealer wins each, so the match never ends. Every hand is sent twice, as by a double tap."""
        for _ in range(most or 400):
            hand = {"entry_id": uuid4(), "follows": follows, "winner": 0, "yaku": "sisters"}
            for _ in range(2):
                assert self.send(path, **hand).status == 200
                acknowledged.add(follows := hand["entry_id"])
                after_each()


def dealt(matches):
    for match in matches:
        write(match, "dealer", seat=0)
    return [(entry_url(match, "hand"), match.sheet.version) for match in matches]


def at_once(work, jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(work, *job) for job in jobs]]


def assert_sheets_add_up(event):
    event.refresh_from_db()
    assert event.changes.count() == event.revision
    assert event.changes.filter(action="entry").count() == Entry.objects.count()
    for match in Match.objects.filter(sheet__is_begun=True):
        assert tuple(match.sheet.scores) == match.sheet.read().state.scores
        assert match.sheet.version == match.sheet.entries.last().uuid


def test_32_referees_at_once_lose_and_double_nothing_and_each_conflict_has_one_winner(serve, event):
    site, acknowledged = serve(), set()
    phones = [Phone(site, event) for _ in range(REFEREES)]
    sheets = dealt(list(Match.objects.all()))
    at_once(Phone.score_hands, [(phone, *sheet, acknowledged, 2) for phone, sheet in zip(phones, sheets, strict=True)])
    assert sorted(Entry.objects.filter(kind="hand").values_list("uuid", flat=True)) == sorted(acknowledged)
    assert len(acknowledged) == 2 * REFEREES

    contested = Match.objects.first()
    path, hand = entry_url(contested, "hand"), {"follows": contested.sheet.version, "winner": 1, "yaku": "sword"}
    statuses = at_once(lambda phone: phone.send(path, entry_id=uuid4(), **hand).status, [(each,) for each in phones])
    assert sorted(statuses) == [200] + [409] * (REFEREES - 1)
    assert_sheets_add_up(event)


@pytest.mark.skipif(sys.platform == "win32", reason="Needs SIGKILL.")
def test_killing_the_server_during_writes_loses_no_acknowledged_entry_and_leaves_no_half_made_one(serve, event):
    acknowledged, matches = set(), list(Match.objects.all()[:4])
    dealt(matches)
    for kill in range(KILLS):
        site, answers = serve(), threading.Semaphore(0)
        jobs = [(Phone(site, event), entry_url(match, "hand"), envelope(match)["follows"]) for match in matches]

        def score(phone, path, follows, answers=answers):
            with suppress(OSError, HTTPException):
                phone.score_hands(path, follows, acknowledged, after_each=answers.release)

        with ThreadPoolExecutor(len(jobs)) as pool:
            writers = [pool.submit(score, *job) for job in jobs]
            assert all(answers.acquire(timeout=60) for _ in range(3 + kill % 7))
            os.killpg(site.process.pid, signal.SIGKILL)
        assert [writer.exception() for writer in writers] == [None] * len(jobs)
        site.process.wait()
        assert acknowledged <= set(Entry.objects.values_list("uuid", flat=True))
        assert_sheets_add_up(event)


def held_fields(text):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', text))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Fills a SQLite file to its limit.")
def test_a_full_disk_keeps_what_was_typed_and_the_site_recovers(event):
    client = referee(event, name="長" * 40)
    client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        for match in Match.objects.all():
            response = client.post(entry_url(match, "totals"), envelope(match) | {"score_0": 43, "score_1": 3})
            if response.status_code != 302:
                break
        cursor.execute("PRAGMA max_page_count = 4294967294")
    assert (response.status_code, "disk is full" in response.text) == (503, True)
    assert not match.sheet.entries.exists()
    client.post(entry_url(match, "totals"), held_fields(response.text))
    assert Match.objects.get(pk=match.pk).sheet.scores == [43, 3]


def end_connections(cursor, name, but=0):
    """As a restart of PostgreSQL does. It waits until they are gone."""
    doomed = "FROM pg_stat_activity WHERE datname = %s AND pid <> %s"
    cursor.execute(f"SELECT pg_terminate_backend(pid, 60000) {doomed}", [name, but])


def our_session():
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_database(), pg_backend_pid()")
        return cursor.fetchone()


@on_postgresql
def test_the_first_query_after_a_restart_works_however_many_connections_died(transactional_db):
    name, before = our_session()
    with ExitStack() as idle:
        for _ in range(8):
            idle.enter_context(connection.pool.connection())
    connection.close()
    with connection._nodb_cursor() as cursor:
        end_connections(cursor, name)
    assert our_session()[1] != before


@on_postgresql
def test_a_database_that_goes_away_keeps_what_was_typed_and_the_site_recovers(serve, event):
    phone, match = Phone(serve(), event), Match.objects.first()
    path, fields = entry_url(match, "totals"), envelope(match) | {"score_0": 43, "score_1": 3}
    name, ours = our_session()
    with connection._nodb_cursor() as cursor:
        cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        try:
            end_connections(cursor, name, but=ours)
            refused = phone.send(path, **fields)
        finally:
            cursor.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
    assert (refused.status, "cannot use its database" in refused.text) == (503, True)
    assert any(phone.send(path, **held_fields(refused.text)).status == 200 for _ in range(5))
    assert Match.objects.get(pk=match.pk).sheet.scores == [43, 3]


@pytest.fixture
def relay(transactional_db):
    """Stands before the tests' PostgreSQL. Its `url` is for DATABASE_URL."""
    url = urlsplit(os.environ["DATABASE_URL"])
    with closing(Relay(url.hostname, url.port or 5432)) as relay:
        account, at, _ = url.netloc.rpartition("@")
        place = f"{account}{at}127.0.0.1:{relay.port}"
        relay.url = url._replace(netloc=place, path=connection.settings_dict["NAME"]).geturl()
        yield relay


@on_postgresql
@pytest.mark.parametrize("mishap", [Relay.stop, Relay.freeze])
def test_while_postgresql_is_away_everybody_is_told_and_the_site_recovers(relay, serve, event, mishap):
    site = serve(DATABASE_URL=relay.url)
    assert site.get("/health").status == 200
    mishap(relay)
    paths = ["/health", "/api/v1/tournaments/cup/matches", "/t/cup/"]
    health, api, page = answers = [site.get(path) for path in paths]
    assert [answer.status for answer in answers] == [503] * 3
    assert json.loads(health.text) == {"status": "no database"}
    assert "cannot use its database" in json.loads(api.text)["detail"]
    assert "cannot use its database" in page.text
    assert at_once(lambda path: site.get(path).status, [(path,) for path in paths * 20]) == [503] * 60
    relay.resume()
    assert any(site.get("/health").status == 200 for _ in range(60))


def sign_in(owner, event, first, second):
    # A real server does not know the tests' quick hasher.
    owner.password = PBKDF2PasswordHasher().encode("a long password", "salt" * 6)
    owner.save()
    event.organisers.add(owner)
    first.submit("/account/sign-in/", {"username": "owner", "password": "a long password"})
    second.opener = first.opener


@on_postgresql
def test_one_penalty_form_sent_to_two_servers_at_once_adds_one_penalty(serve, event, owner):
    sites, path = (serve(), serve()), "/organise/t/cup/players/1/points/"
    sign_in(owner, event, *sites)
    fields = held_fields(sites[0].get(path).text) | {"group": standing(event).group.pk, "points": -1, "reason": "Late"}
    together = threading.Barrier(len(sites))

    def click(site):
        together.wait()
        return site._open(Request(site.url + path, urlencode(fields).encode()))

    first, second = at_once(click, [(site,) for site in sites])
    assert (first.status, second.status, urlsplit(first.url).path) == (200, 200, urlsplit(second.url).path)
    assert len(standing(event).adjustments) == 1


@on_postgresql
def test_two_servers_on_one_database_are_one_site(serve, event, owner):
    first, second = serve(), serve()
    phone, match = Phone(first, event), Match.objects.first()
    assert "43" not in re.findall(r"\d+", second.get(f"/t/cup/matches/{match.pk}/").text.partition("scoreboard")[2])
    assert phone.send(entry_url(match, "totals"), **envelope(match), score_0=43, score_1=3).status == 200
    # For so long, a process may repeat a public page that another has changed.
    time.sleep(TRUST_SECONDS)
    assert "43" in re.findall(r"\d+", second.get(f"/t/cup/matches/{match.pk}/").text.partition("scoreboard")[2])

    phone.site.url = second.url
    assert phone.send(entry_url(match, "undo"), **envelope(match), downstream="guard").status == 200
    assert Match.objects.get(pk=match.pk).status == "ready"

    sign_in(owner, event, first, second)
    assert second.get("/organise/t/cup/").url.endswith("/organise/t/cup/")
