"""A poll is answered without Django only while Django would say the same."""

import json
from random import Random
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from games.friendly import bot_move
from tests.events import KEEP, ORGANISER, REPLAY, write
from tests.tournament.play.phones import SHORT, Phone, first_match, mover, online_event, sit_down, token_of
from tournament import rechecking
from tournament.models import Match, Tournament
from tournament.own_page.services import links
from tournament.rechecking import Rechecker
from tournament.services import departures, events, players, stages
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db


@pytest.fixture
def ask(monkeypatch):
    """As a server does, but the test's transaction needs its connection left open."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    site = Rechecker(WSGIHandler())

    def ask(match, token=None, etag=""):
        headers = {"If-None-Match": etag} | ({"Authorization": f"Bearer {token}"} if token else {})
        environ, started = RequestFactory().get(Phone(match).url, headers=headers).environ, []
        with CaptureQueriesContext(connection) as queries:
            body = b"".join(site(environ, lambda status, headers: started.extend([int(status[:3]), dict(headers)])))
        return started[0], started[1].get("ETag"), body, len(queries)

    return ask


def test_a_poll_costs_one_query_and_each_token_has_its_own_answer(ask, time):
    match = first_match(online_event())
    sit_down(match)
    tokens = [*(token_of(seat.player) for seat in match.seats.all()), None]
    first = [ask(match, token) for token in tokens]
    assert len({answer[2] for answer in first}) == 3
    for token, (_status, etag, body, _queries) in zip(tokens, first, strict=True):
        assert (ask(match, token), ask(match, token, etag)) == ((200, etag, body, 1), (304, etag, b"", 1))
    assert ask(match, "unknown")[0] == 401


CHANGES = {
    "a move": lambda match, phones, time: mover(phones).move(),
    "an entry": lambda match, phones, time: write(match, "last_hand"),
    "a name": lambda match, phones, time: players.edit_player(match.seats.last().player, ORGANISER, Entrant("New")),
    "a link": lambda match, phones, time: links.issue(match.seats.first().player, ORGANISER),
    "the other's link": lambda match, phones, time: links.issue(match.seats.last().player, ORGANISER),
    "a substitute": lambda match, phones, time: departures.substitute(match.seats.last().player, KEEP, Entrant("New")),
    "the increment": lambda match, phones, time: stages.update_stage(match.group.stage, KEEP, increment_seconds=7),
    "the opening": lambda match, phones, time: stages.update_stage(match.group.stage, KEEP, opens_at=time.now),
    "back to tables": lambda match, phones, time: stages.update_stage(match.group.stage, REPLAY, online=False),
    "the address": lambda match, phones, time: events.update_event(Tournament.objects.get(), KEEP, slug="moved"),
    "leaving": lambda match, phones, time: time.wait(30),
    "downtime": lambda match, phones, time: time.skip(9),
    "deleting": lambda match, phones, time: events.delete_event(match.group.stage.tournament),
}


@pytest.mark.parametrize("change", CHANGES)
def test_any_change_is_seen_at_once(ask, time, change):
    match = first_match(online_event())
    phones, token = sit_down(match), token_of(match.seats.first().player)
    time.wait(1)
    etags = {reader: ask(match, reader)[1] for reader in (None, token)}
    CHANGES[change](match, phones, time)
    for reader, etag in etags.items():
        status, _etag, body, _queries = ask(match, reader, etag)
        fresh = Phone(match, reader).get()
        assert (status, body) == (fresh.status_code, fresh.content)


def test_an_event_that_becomes_a_draft_is_at_once_for_its_players_alone(ask, time):
    match = first_match(event := online_event())
    sit_down(match)
    etags = {reader: ask(match, reader)[1] for reader in (None, token_of(match.seats.first().player))}
    events.update_event(event, KEEP, is_public=False)
    assert [ask(match, reader, etag)[0] for reader, etag in etags.items()] == [404, 304]


def test_a_result_at_another_table_costs_a_poll_nothing(ask, time):
    event = online_event(players=4, opens_at=time.now)
    match, other = Match.objects.of(event)[:2]
    sit_down(match)
    etags = {reader: ask(match, reader)[1] for reader in (None, token_of(match.seats.first().player))}
    write(other, "totals", scores=[5, 0])
    assert [ask(match, reader, etag)[::3] for reader, etag in etags.items()] == [(304, 1), (304, 1)]


def test_a_table_where_nobody_has_sat_down_follows_its_house_rules(ask, time):
    match = first_match(event := online_event())
    before = ask(match)[2]
    events.set_rules(event, KEEP, SHORT | {"dealer_turns": 3})
    assert before != ask(match)[2] == Phone(match).get().content


def test_a_move_costs_a_reader_one_query_more(ask, time):
    match = first_match(online_event())
    phones = sit_down(match)
    etag = ask(match)[1]
    mover(phones).move()
    assert ask(match, etag=etag)[::3] == (200, 2)


def test_a_seat_that_keeps_polling_stays_present(ask, time):
    match = first_match(online_event())
    token = token_of(match.seats.first().player)
    for _poll in range(10):
        ask(match, token)
        time.wait(7)
        assert Phone(match).look()["players"][0]["present"]


class Server:
    """The rechecker, on a clock that stands still."""

    def __init__(self, monkeypatch):
        self.now, self.site = 100, Rechecker(WSGIHandler())
        monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
        monkeypatch.setattr(rechecking, "time", SimpleNamespace(monotonic=lambda: self.now))

    def send(self, request):
        return b"".join(self.site(request.environ, lambda status, headers: None))

    def poll_twice(self, match, token=None):
        return [self.send(self._poll(match, token)) for _ in range(2)][-1]

    def resting(self, match, token=None):
        answer = self.site.recall(self._poll(match, token).environ)
        return answer and answer[2]

    def move(self, match):
        """Gives the mover's view afterwards."""
        for token in (token_of(seat.player) for seat in match.seats.all()):
            if (view := Phone(match, token).look())["moves"]:
                sent = {"version": view["version"], "move": bot_move(view, Random(0))}
                request = RequestFactory().post(Phone(match).url, sent, "application/json", headers=bearer(token))
                return json.loads(self.send(request))
        raise AssertionError("Nobody is to move.")

    def _poll(self, match, token):
        return RequestFactory().get(Phone(match).url, headers=bearer(token))


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


@pytest.fixture
def server(monkeypatch):
    return Server(monkeypatch)


def test_an_answer_rests_until_a_move_or_a_write(server, time):
    match = first_match(online_event())
    sit_down(match)
    for write_ in (server.move, lambda _match: server.send(RequestFactory().post("/account/sign-in/"))):
        body = server.poll_twice(match)
        assert (server.resting(match), server.resting(match, token_of(match.seats.first().player))) == (body, None)
        write_(match)
        assert server.resting(match) is None


def test_an_answer_rests_for_less_where_another_server_may_take_a_move(server, time):
    match = first_match(online_event())
    sit_down(match)
    readers, found = (None, token_of(match.seats.first().player)), []
    # A reader's first poll goes through Django, where it may write, so it ends the other's rest.
    for reader in readers * 2:
        server.poll_twice(match, reader)
    for server.now in (100, 100.9, 101, 102.9, 103):
        found.append([bool(server.resting(match, reader)) for reader in readers].count(True))
    assert found == {"sqlite": [2, 2, 2, 2, 0], "postgresql": [1, 1, 0, 0, 0]}[connection.vendor]


def test_an_answer_does_not_rest_past_the_moment_when_somebody_stops_being_there(server, time):
    match = first_match(online_event())
    sit_down(match)
    time.wait(29.5)
    body = server.poll_twice(match)
    server.now += 0.4
    assert server.resting(match) == body
    server.now += 0.2
    assert server.resting(match) is None


def test_only_the_end_of_a_match_ends_the_rest_at_other_tables(server, time):
    match, other = Match.objects.of(online_event(players=4))[:2]
    sit_down(match)
    body, phases = server.poll_twice(other), set()
    while (phase := server.move(match)["phase"]) != "over":
        phases.add(phase)
        assert server.resting(other) == body
    assert (phases, server.resting(other)) == ({"playing", "between"}, None)
