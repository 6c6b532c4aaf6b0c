import pytest

from tests.events import KNOCKOUT, LEAGUE, make_event

URL = "/t/cup/game/calculator/"


def test_the_standings_link_to_the_calculator(client, event):
    assert f'href="{URL}"' in client.get("/t/cup/").text


def test_a_pile_is_scored_under_the_events_rules(client, event):
    response = client.get(URL, {"glasses": 6, "sword": 3})
    assert "(glasses 2 + sword 5) × 2 = 14" in response.text
    assert [(each.attribute, each.points) for each in response.context["prospects"]] == [
        ("glasses", 16),
        ("kansai", 16),
    ]


def test_where_stages_differ_the_reader_chooses_one(client, db):
    make_event(4, LEAGUE | {"advance": 2}, KNOCKOUT | {"rules": {"glasses_rule": "family"}}, slug="cup")
    assert [client.get(URL, {"glasses": 5, "stage": stage}).context["score"].points for stage in (0, 1)] == [1, 2]


def test_with_the_real_deck_the_reader_taps_its_cards(client, with_real_deck):
    assert client.get(URL, {"cards": ["01-1", "03-1", "08-1"]}).context["score"].yaku == {"three_moe": 5}


@pytest.mark.parametrize(
    ("query", "why"), [({"moe": 6}, "a deck has at most 4."), ({"moe": "<i>"}, "Moe: Enter a whole number.")]
)
def test_an_impossible_pile_says_why(client, event, query, why):
    assert why in client.get(URL, query).text


def test_it_answers_304_to_its_own_etag_and_sets_no_cookie(client, event):
    response = client.get(URL)
    assert not response.cookies
    assert client.get(URL, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_a_draft_has_it_only_for_its_organisers(client, desk, owner):
    make_event(2, owner=owner, slug="cup", is_public=False)
    assert (client.get(URL).status_code, desk.get(URL).status_code) == (404, 200)


def test_a_game_has_only_its_own_pages(client, db):
    make_event(2, game="ikki", slug="cup")
    assert client.get(URL).status_code == 404
