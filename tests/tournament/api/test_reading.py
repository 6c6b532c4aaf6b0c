"""Reads without a token."""

import gzip

import pytest
from django.test import Client

from tests.events import KNOCKOUT, LEAGUE

EVENT = "/api/v1/tournaments/cup"
READS = ["", "/standings", "/placings", "/players", "/matches", "/matches/{id}"]


@pytest.fixture(params=READS)
def path(request, api):
    api.create("AB", LEAGUE)
    return EVENT + request.param.format(id=api.match()["id"])


def test_a_read_without_a_token_is_the_same_as_with_one_and_then_takes_one_query(
    api, client, path, django_assert_num_queries
):
    api.play(A=12, B=7)
    fresh, first = api.client.get(path), client.get(path)
    with django_assert_num_queries(1):
        again = Client().get(path, headers={"Accept-Encoding": "gzip"})
    assert fresh.content == first.content == gzip.decompress(again.content)
    assert fresh["Content-Type"] == first["Content-Type"]
    assert (first["Cache-Control"], "no-store" in fresh["Cache-Control"]) == ("no-cache", True)


def test_a_poll_is_answered_304_in_one_query_until_a_result_comes(api, client, path, django_assert_num_queries):
    poll = {"If-None-Match": client.get(path)["ETag"]}
    with django_assert_num_queries(1):
        assert client.get(path, headers=poll).status_code == 304
    api.play(A=12, B=7)
    assert client.get(path, headers=poll).json() == api.client.get(path).json()


def test_the_list_of_events_has_an_etag(api, client):
    poll = {"If-None-Match": client.get("/api/v1/tournaments")["ETag"]}
    assert client.get("/api/v1/tournaments", headers=poll).status_code == 304
    api.create("AB", LEAGUE)
    assert client.get("/api/v1/tournaments", headers=poll).json()[0]["slug"] == "cup"


def test_a_match_of_another_event_is_not_found_by_reading_or_writing(api, anyone):
    api.create("AB", LEAGUE, slug="other")
    api.create("AB", LEAGUE)
    [elsewhere] = api.send("GET", "/other/matches")
    refusal = {"detail": "This event has no match with that id."}
    assert anyone.get(f"/matches/{elsewhere['id']}", expect=404) == api.result(elsewhere, [1, 0], expect=404) == refusal


def test_placings_are_empty_until_the_event_is_over_and_then_shared_where_level(api, anyone):
    api.create("ABCD", KNOCKOUT)
    api.play(A=1, D=0)
    api.play(B=0, C=1)
    assert anyone.get("/placings") == []
    api.play(A=0, C=1)
    placings = anyone.get("/placings")
    assert placings[:2] == [{"place": 1, "player": "C"}, {"place": 2, "player": "A"}]
    assert sorted((each["place"], each["player"]) for each in placings[2:]) == [(3, "B"), (3, "D")]


def test_placings_are_those_of_the_results_page(api, anyone, client):
    api.create("ABC", LEAGUE)
    api.play(A=0, B=1)
    api.play(B=1, C=0)
    api.play(A=1, C=0)
    api.post("/players/3/withdraw", disqualify=True, reason="Marked cards")
    shown = [(each.place, each.player.name) for each in client.get("/t/cup/results/").context["placings"]]
    assert [(each["place"], each["player"]) for each in anyone.get("/placings")] == shown
    assert shown == [(1, "B"), (2, "A"), (None, "C")]
