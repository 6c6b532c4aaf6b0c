"""An event whose last stage has several groups ends with a winner for each."""

import pytest

from tests.events import LEAGUE, make_event, play
from tests.tournament.pages.test_public import words


@pytest.fixture
def event(owner):
    event = make_event("ABCD", LEAGUE | {"group_count": 2}, owner=owner, slug="cup")
    play(event, A=5, D=0)
    return event


def test_it_is_not_over_while_a_group_plays_on(client, event):
    assert not event.is_over()
    assert "Winner of" not in words(client.get("/t/cup/"))
    assert client.get("/api/v1/tournaments/cup/placings").json() == []


def test_every_page_names_the_winners(desk, event):
    play(event, B=0, C=5)
    for page in ("/t/cup/", "/t/cup/results/", "/t/cup/projector/slides/", "/organise/t/cup/", "/referee/cup/"):
        assert "Winner of Group A A Winner of Group B C" in words(desk.get(page)), page
    assert "1 C Group winner" in words(desk.get("/t/cup/"))


def test_everyone_is_placed_and_nobody_is_champion(client, event):
    play(event, B=0, C=5)
    assert "Final placings 1 A 1 C 3 D 3 B" in words(client.get("/t/cup/results/"))
    assert [each["place"] for each in client.get("/api/v1/tournaments/cup/placings").json()] == [1, 1, 3, 3]
    assert client.get("/api/v1/tournaments/cup").json()["champion"] is None


def test_a_correction_that_leaves_a_tie_opens_it_again(event):
    play(event, B=0, C=5)
    assert event.is_over()
    play(event, B=5, C=5)
    assert not event.is_over()
