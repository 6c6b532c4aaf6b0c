"""Games with no event: against bots, and between friends."""

import json
import logging
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.friendly import Friendly, bot_move
from tests.forms import send
from tournament.hosting.load import LOAD, LoadMeter
from tournament.hosting.logs import TokenHidingFormatter
from tournament.models import Guest, PracticeGame
from tournament.play.services import practice
from tournament.play.views import learning, rationing
from tournament.throttle import Throttle

pytestmark = pytest.mark.django_db
MOEMOE = {"game": "moemoe", "dealer_turns": 1, "glasses_rule": "off"}
IKKI = {"game": "ikki", "seats": 3, "games": 1}


@pytest.fixture(autouse=True)
def _seeded_and_unhurried(monkeypatch):
    random = Random(0)
    monkeypatch.setattr(practice, "SystemRandom", lambda: random)
    monkeypatch.setattr(rationing, "PRACTICE", rationing.Ration(share=1, most=1000, threads=2))


def start(client, opponent="bot", terms=MOEMOE, **typed):
    return client.post("/learn/", {"opponent": opponent, **terms, **typed})


def look(table):
    return Client().get(f"{table}view").json()


def move(table, version, chosen):
    return Client().post(f"{table}view", {"version": version, "move": chosen}, "application/json")


def play_out(*tables):
    for _turn in range(400):
        for table in tables:
            view = look(table)
            if view["phase"] == "over":
                return view
            if view["moves"]:
                assert move(table, view["version"], bot_move(view, Random(0))).status_code == 200
    raise AssertionError("It never ended.")


def invitation():
    return f"/invited/{PracticeGame.objects.latest('pk').invitation}/"


@pytest.mark.parametrize(("terms", "names"), [(MOEMOE, ["You", "Bot"]), (IKKI, ["You", "Bot 1", "Bot 2"])])
def test_a_match_against_bots_is_played_to_its_end_and_touches_no_event(client, terms, names):
    with CaptureQueriesContext(connection) as queries:
        table = start(client, terms=terms).url
        assert client.get(table).status_code == 200
        end = play_out(table)
    assert ([player["name"] for player in end["players"]], min(end["result"]["places"])) == (names, 1)
    assert [query for query in queries if "tournament_tournament" in query["sql"] or "scoring_" in query["sql"]] == []


def test_nothing_sent_to_a_guest_holds_the_seed_or_the_bots_cards(client):
    table = start(client).url
    deal = Friendly.read(PracticeGame.objects.get().secret_state).bout.deal
    page, view = client.get(table).text, client.get(f"{table}view").text
    assert deal.seed not in page + view
    assert [card for card in deal.hand(1) if card in view] == []
    assert json.loads(view)["hand"] == deal.hand(0)


def test_a_move_sent_twice_acts_once_and_another_from_the_same_view_is_refused(client):
    table = start(client).url
    view = look(table)
    first, again = (move(table, view["version"], view["moves"][0]) for _ in range(2))
    assert (again.json(), PracticeGame.objects.get().revision) == (first.json(), 1)
    assert move(table, view["version"], view["moves"][1]).status_code == 409


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b"\xff", b"[" * 5000, b'{"version": 2, "move": {"call": "stop"}}'])
def test_what_is_no_move_changes_nothing(client, body):
    table = start(client).url
    assert client.post(f"{table}view", body, "application/json").status_code == 422
    assert PracticeGame.objects.get().revision == 0


def test_an_unchanged_table_costs_one_query(client, django_assert_num_queries):
    table = start(client).url
    etag = client.get(f"{table}view")["ETag"]
    with django_assert_num_queries(1):
        assert client.get(f"{table}view", headers={"If-None-Match": etag}).status_code == 304


def test_friends_take_seats_by_the_link_and_see_no_card_until_all_have(client):
    tables = [start(client, "friend", IKKI, name="あおい").url]
    assert invitation() in client.get(tables[0]).text
    for name in ("Ren", ""):
        assert (look(tables[0])["phase"], look(tables[0])["table"]) == ("gathering", None)
        assert move(tables[0], 2, {"side": "left", "stake": 1}).status_code == 422
        friend = Client()
        tables.append(send(friend, friend.get(invitation()), name=name).url)
    assert [player["name"] for player in play_out(*tables)["players"]] == ["あおい", "Ren", "Player 3"]
    assert "Every seat at this table is taken" in Client().post(invitation()).text
    assert Guest.objects.count() == 3


def test_the_link_leads_each_guest_back_to_their_own_seat_and_a_double_tap_takes_one(client):
    host, friend = start(client, "friend", IKKI).url, Client()
    page = friend.get(invitation())
    theirs = send(friend, page).url
    assert send(Client(), page).url == theirs
    assert (client.get(invitation()).url, friend.get(invitation()).url, Guest.objects.count()) == (host, theirs, 2)


def test_two_friends_who_move_from_the_same_row_are_both_heard(client):
    start(client, "friend", IKKI | {"seats": 2})
    Client().post(invitation())
    for guest in list(Guest.objects.select_related("practice")):
        after = practice.play(guest, 2, {"side": "left", "stake": 1})
    assert [row["side"] for row in Friendly.read(after.secret_state).view(None)["table"]["rows"]] == ["left", "left"]


def test_a_game_expires_two_hours_after_its_last_move_and_is_cleared_by_the_next(client, time):
    table = start(client).url
    time.skip(7000)
    view = look(table)
    move(table, view["version"], view["moves"][0])
    time.skip(7199)
    assert client.get(table).status_code == 200
    time.skip(1)
    assert (client.get(table).status_code, client.get(f"{table}view").status_code) == (404, 404)
    start(client)
    assert PracticeGame.objects.count() == 1


def test_games_are_limited_in_number(client, monkeypatch):
    monkeypatch.setattr(practice, "MOST_GAMES", 1)
    start(client)
    refused = start(client, name="Aoi").text
    assert ("Every practice table is taken" in refused, 'value="Aoi"' in refused) == (True, True)


def test_one_address_starts_only_so_many(client, monkeypatch):
    monkeypatch.setattr(learning, "NEW_GAMES", Throttle("practice", limit=1))
    start(client)
    assert "Too many practice games" in start(client).text
    assert start(Client(REMOTE_ADDR="192.0.2.7")).status_code == 302


@pytest.mark.parametrize("typed", [{"dealer_turns": 50}, {"name": "x" * 21}, {"opponent": "x"}, {"game": "go"}])
def test_a_form_that_the_page_does_not_offer_starts_nothing(client, typed):
    assert (start(client, **typed).status_code, PracticeGame.objects.count()) == (200, 0)


def test_an_organiser_turns_practice_off_and_on_and_the_tutorials_stay(client, desk):
    table, switch = start(client).url, "/organise/practice/"
    assert client.post(switch, {"turn": "off"}).url.startswith("/account/sign-in/")
    assert switch in desk.get("/organise/").text
    send(desk, desk.get(switch), turn="off")
    refused = start(client).text
    assert ("turned practice games off" in refused, "Play a bot" in refused) == (True, False)
    assert (client.get(table).status_code, client.get("/learn/ikki/").status_code) == (404, 200)
    send(desk, desk.get(switch), turn="on")
    assert start(client).status_code == 302


def test_a_ration_admits_two_at_once_and_comes_back_with_time():
    now = [0]
    ration = rationing.Ration(share=0.25, most=1, threads=2, clock=lambda: now[0])
    assert [ration.begin() for _ in range(3)] == [True, True, False]
    ration.end(1.5)
    now[0] = 2
    assert not ration.begin()
    now[0] = 3
    assert ration.begin()


def test_on_a_busy_server_practice_loses_what_it_had_saved_and_earns_a_hundredth():
    now = [0]
    ration = rationing.Ration(share=0.25, most=3, threads=2, clock=lambda: now[0])
    assert ration.begin(load=0.6)
    ration.end(0.07)
    now[0] = 4
    assert not ration.begin(load=0.6)
    now[0] = 4.1
    assert ration.begin(load=0.3)


def test_the_load_is_that_of_the_latest_half_second_or_more():
    now, used = [0], [10]
    meter, shares = LoadMeter(lambda: now[0], lambda: used[0]), []
    for now[0], used[0] in [(0.25, 10.25), (0.5, 10.25), (0.75, 10.25), (10.5, 10.75)]:
        shares.append(meter.share())
    assert shares == [0, 0.5, 0.5, 0.05]


def test_practice_makes_way_on_the_load_that_the_server_reports(client, monkeypatch):
    table = start(client).url
    monkeypatch.setattr(rationing, "PRACTICE", ration := rationing.Ration(1, 1000, threads=2, clock=lambda: 0))
    statuses = []
    for load in (0.3, 0.6):
        assert ration.begin(load)
        ration.end(1)
        statuses.append(client.get(f"{table}view", **{LOAD: load}).status_code)
    assert statuses == [200, 429]


def test_past_its_ration_practice_is_refused_without_the_database(client, monkeypatch, django_assert_num_queries):
    table = start(client).url
    monkeypatch.setattr(rationing, "PRACTICE", rationing.Ration(share=0, most=0, threads=2))
    with django_assert_num_queries(0):
        assert client.get(f"{table}view").status_code == 429
        page = client.post("/learn/", MOEMOE | {"name": "Aoi"}, headers={"Accept": "text/html"})
    assert (page.status_code, 'value="Aoi"' in page.text, client.get("/").status_code) == (429, True, 200)


def test_the_log_hides_a_guests_address_and_an_invitation():
    record = logging.makeLogRecord({"msg": "/practice/abcdefghijklmnop/view /invited/qrstuvwxyz012345/"})
    assert TokenHidingFormatter().format(record) == "/practice/***/view /invited/***/"
