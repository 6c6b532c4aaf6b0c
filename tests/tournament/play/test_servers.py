"""Programs playing on real servers, through kills and restores."""

import json
import os
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from hashlib import sha256
from http.client import HTTPException
from itertools import cycle
from random import Random
from urllib.request import Request

import pytest
from django.db import connection

from games.friendly import bot_move
from tests.serving import manage
from tests.tournament.play.phones import SHORT, first_match, online_event, sit_down, token_of
from tests.tournament.test_nothing_lost import at_once, on_postgresql, serve
from tournament.models import LiveMatch, Match
from tournament.services import tokens

__all__ = ["serve"]
pytestmark = pytest.mark.slow


class Program:
    """It knows only the API. With several servers, each request goes to the next."""

    def __init__(self, sites, token):
        self.sites, self.token = cycle(sites), token

    def call(self, path, body=None, expect=(200, 201)):
        site, data = next(self.sites), None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        answer = site._open(Request(f"{site.url}/api/v1/tournaments{path}", data, headers))
        assert answer.status in expect, answer.text
        return json.loads(answer.text)

    def play(self, match, commitments):
        """To the end of the match. Every move is sent twice, as by a double tap."""
        path, random = f"/cup/matches/{match}/play", Random(self.token)
        view = self.call(path)
        while view["phase"] != "over":
            commitments.add(view["commitment"])
            if view["moves"]:
                sent = {"version": view["version"], "move": bot_move(view, random)}
                self.call(path, sent)
                view = self.call(path, sent)
            else:
                threading.Event().wait(0.05)
                view = self.call(path)


def play_event(sites, owner, game, rules, stages):
    """Gives the champion, and each finished deal with its game and commitment, as `validate` reads them."""
    desk, names = Program(sites, tokens.issue(owner)), [f"P{number}" for number in range(1, 9)]
    stages = [stage | {"online": True} for stage in stages]
    desk.call("", {"slug": "cup", "name": "Cup", "game": game, "players": names, "rules": rules, "stages": stages})
    links = {name: desk.call(f"/cup/players/{number}/link", {})["token"] for number, name in enumerate(names, 1)}
    commitments = set()
    while ready := [match for match in desk.call("/cup/matches") if match["status"] == "ready"]:
        seats = [
            (Program(sites, links[name]), match["id"], commitments) for match in ready for name in match["players"]
        ]
        at_once(Program.play, seats)
    sheets = [desk.call(f"/cup/matches/{match['id']}") for match in desk.call("/cup/matches")]
    deals = [entry["data"] for sheet in sheets for entry in sheet["entries"] if entry["kind"] != "dealer"]
    assert sorted(sha256(deal["seed"].encode()).hexdigest() for deal in deals) == sorted(commitments - {None})
    return desk.call("/cup")["champion"], [{"game": game, **deal} for deal in deals]


def assert_all_valid(folder, deals):
    done = manage(folder, "validate", "-", stdin="".join(f"{json.dumps(deal)}\n" for deal in deals))
    assert (done.returncode, [json.loads(line)["valid"] for line in done.stdout.splitlines()]) == (
        0,
        [True] * len(deals),
    )


def test_programs_play_an_event_of_eight_to_its_champion_and_every_hand_is_valid(serve, owner, tmp_path):
    """On PostgreSQL, two servers share the event."""
    sites = [serve() for _ in range(2 if connection.vendor == "postgresql" else 1)]
    champion, deals = play_event(sites, owner, "moemoe", SHORT, [{"format": "knockout"}])
    assert (champion is not None, len(deals) >= 14) == (True, True)
    assert_all_valid(tmp_path, deals)


@on_postgresql
def test_players_who_all_move_at_once_on_two_servers_lose_and_double_nothing(serve, owner, tmp_path):
    stages = [{"format": "tables", "seats": 4, "groups": 2, "rounds": 1}, {"format": "knockout"}]
    champion, deals = play_event([serve(), serve()], owner, "ikki", {"games": 2}, stages)
    assert (champion is not None, len(deals) >= 6) == (True, True)
    assert_all_valid(tmp_path, deals)


@pytest.mark.skipif(sys.platform == "win32", reason="Needs SIGKILL.")
def test_killing_the_server_loses_no_move_that_was_answered(serve):
    event = online_event(3, "ikki", {"games": 25}, format="tables", rounds=1)
    match = first_match(event)
    path, links = f"/{event.slug}/matches/{match.pk}/play", [token_of(seat.player) for seat in match.seats.all()]
    answered = {}

    def keep_moving(program, moves):
        with suppress(OSError, HTTPException):
            while True:
                if (view := program.call(path))["moves"]:
                    view = program.call(path, {"version": view["version"], "move": view["moves"][0]})
                    answered[view["seat"]] = view
                    moves.release()

    for kill in range(6 if os.environ.get("CI") else 2):
        site, moves = serve(), threading.Semaphore(0)
        with ThreadPoolExecutor(len(links)) as pool:
            players = [pool.submit(keep_moving, Program([site], token), moves) for token in links]
            is_played = all(moves.acquire(timeout=60) for _ in range(25 + 3 * kill))
            os.killpg(site.process.pid, signal.SIGKILL)
        assert (is_played, [player.exception() for player in players]) == (True, [None] * len(links))
        site.process.wait()

        live, sheet = LiveMatch.objects.get(), Match.objects.get().sheet
        written = [sha256(entry.data["seed"].encode()).hexdigest() for entry in sheet.entries.all()]
        dealt = sha256(live.bout["deal"]["seed"].encode()).hexdigest()
        assert (live.follows, len(set(written))) == (sheet.version, len(written))
        assert (dealt in written) == (live.bout["going_on"] is not None)
        for seat, view in answered.items():
            assert live.bout["versions"][seat] >= view["version"]
            assert view["commitment"] in (*written, dealt)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Backups are of SQLite.")
def test_a_restored_backup_has_no_live_deal(transactional_db, tmp_path):
    sit_down(first_match(online_event()))
    with closing(sqlite3.connect(tmp_path / "saved.sqlite3")) as backup:
        connection.connection.backup(backup)
        assert backup.execute("SELECT COUNT(*) FROM tournament_livematch").fetchone() == (1,)
    assert manage(tmp_path, "restore", "saved.sqlite3").returncode == 0
    with closing(sqlite3.connect(tmp_path / "data/moemoe.sqlite3")) as restored:
        counts = "SELECT (SELECT COUNT(*) FROM tournament_livematch), (SELECT COUNT(*) FROM scoring_entry)"
        assert restored.execute(counts).fetchone() == (0, 1)
