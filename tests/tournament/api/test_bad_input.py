from random import Random

import pytest

from tests.events import KNOCKOUT, LEAGUE
from tests.junk import spoiled
from tests.tournament.api.script import stamped
from tournament.models import Tournament
from tournament.views.api.bodies import LARGEST_BODY


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "missing"),
        (b"{", 400, "character 2"),
        (b"[]", 422, "JSON object"),
        (b'{"name": "\x82\xa0"}', 400, "UTF-8"),
        (b'{"name": NaN}', 400, "numbers"),
        (b'{"name": ' + b"9" * 5000 + b"}", 400, "numbers"),
        (rb'{"name": "a\u0000"}', 400, "NUL"),
        (rb'{"\ud800": 1}', 400, "surrogate"),
        (b'{"rules": ' + b"[" * 10 + b"]" * 10 + b"}", 400, "at most 10 deep"),
        (b"[" * 200_000, 400, "at most 10 deep"),
        (b" " * (LARGEST_BODY + 1), 413, "at most 1000000 bytes"),
        (b" " * (LARGEST_BODY * 3), 413, "at most 1000000 bytes"),
    ],
    ids=lambda value: f"{len(value)} bytes" if isinstance(value, bytes) else None,
)
def test_a_body_that_cannot_be_read_gets_a_sentence(api, body, status, cause):
    assert cause in api.send("POST", "", body, expect=status)["detail"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "“game”"),
        ({"slug": "a/b"}, "“slug”"),
        ({"name": " "}, "“name”"),
        ({"players": ["A", "A "]}, "already a player called “A”"),
        ({"players": ["A", "B\nC"]}, "“players.1”"),
        ({"players": ["A", "B" * 61]}, "too long"),
        ({"stages": []}, "“stages”"),
        ({"stages": [{"format": "ladder"}]}, "“stages.0.format”"),
        ({"stages": [LEAGUE | {"group": 2}]}, "“stages.0.group” is not a key"),
        ({"stages": [LEAGUE | {"groups": 3}]}, "two players or more"),
        ({"stages": [LEAGUE | {"tiebreaks": ["luck"]}]}, "“luck” is not a tie-break"),
        ({"stages": [LEAGUE | {"rules": {"dealer_turns": 0}}]}, "“dealer_turns”"),
        ({"stages": [{"format": "tables"}]}, "at most 2 at a table"),
    ],
)
def test_a_plan_that_cannot_run_is_refused_whole_and_by_its_cause(api, change, cause):
    body = {"name": "Cup", "game": "moemoe", "players": list("ABCD"), "stages": [LEAGUE]}
    assert cause in api.send("POST", "", body | change, expect=422)["detail"]
    assert not Tournament.objects.exists()


def test_a_body_in_chunks_is_not_mistaken_for_none(api):
    response = api.client.generic("POST", "/api/v1/tournaments", headers={"Transfer-Encoding": "chunked"})
    assert (response.status_code, "Content-Length" in response.text) == (411, True)


def test_an_address_that_is_taken_is_a_conflict(api, outsider):
    api.create("AB", KNOCKOUT)
    outsider.create("XY", KNOCKOUT, expect=409)
    assert list(Tournament.objects.values_list("slug", "players__name").order_by("players__name")) == [
        ("cup", "A"),
        ("cup", "B"),
    ]


def test_wrong_addresses_and_methods_are_answered_in_json_and_in_the_callers_language(api):
    api.create("AB", KNOCKOUT)
    assert "no such address" in api.send("POST", "/cup/matches/", expect=404)["detail"]
    assert "no match" in api.get(f"/matches/{10**30}", expect=404)["detail"]
    assert api.send("PUT", "/cup/matches", expect=405)["detail"] == "This address takes only: GET."
    assert "試合はありません" in api.get("/matches/0?lang=ja", expect=404)["detail"]


@pytest.mark.parametrize(
    ("game", "kind", "data"),
    [
        ("moemoe", "hand", {"winner": 0, "yaku": {"glasses": 6}}),
        ("moemoe", "forfeit", {"absent": [0], "scores": [0, 0]}),
        ("ikki", "cards", {"plays": [{"face_down": [1, 2], "hyper": True}, {"face_down": []}]}),
    ],
)
def test_junk_in_an_entry_is_refused_or_else_the_pages_can_show_and_correct_it(api, desk, game, kind, data):
    api.create("AB", LEAGUE, game=game)
    match = api.enter(api.match(), "dealer", seat=0) if game == "moemoe" else api.match()
    random, statuses = Random(1), set()
    for _ in range(20):
        body = stamped(match, kind=kind, data=spoiled(data, random))
        response = api.client.post(f"/api/v1/tournaments/cup/matches/{match['id']}/entries", body, "application/json")
        statuses.add(response.status_code)
        if response.status_code == 200:
            number = response.json()["entries"][-1]["number"]
            assert desk.get(f"/referee/cup/matches/{match['id']}/{number}/{kind}/").status_code == 200
            match = api.undo(response.json())
    assert statuses - {200} == {422}


def test_the_reference_page_lists_every_operation_and_needs_no_other_site(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    page = client.get("/api/v1/docs").text
    assert page.count('class="panel operation"') == sum(map(len, paths.values()))
    assert ("replace_hands" in page, "//" in page, " style=" in page) == (True, False, False)
