import re

import pytest

from tests.events import KNOCKOUT, make_event, play
from tests.tournament.pages.test_public import words

PAGE = "/organise/t/cup/hall/certificate/"


@pytest.fixture
def event(owner):
    event = make_event("ABCD", KNOCKOUT, game="moemoe", owner=owner, slug="cup")
    play(event, A=5, D=0)
    play(event, B=5, C=0)
    return event


def papers(response):
    return re.findall(r'"honour">(.*?)</p>\s*<p class="holder"><b>(.*?)</b>', response.text)


def test_any_place_can_be_printed_ahead_with_the_name_left_blank(desk, event):
    assert papers(desk.get(PAGE, {"place": 2})) == [("Runner-up", "")]
    assert "left blank" in words(desk.get(PAGE))


def test_everyone_who_shares_a_place_gets_one(desk, event):
    play(event, A=0, B=5)
    assert papers(desk.get(PAGE)) == [("属性王 (champion)", "B")]
    assert papers(desk.get(PAGE, {"place": 3})) == [("Place 3", "C"), ("Place 3", "D")]
    assert [name for _honour, name in papers(desk.get(f"{PAGE}?everyone"))] == list("BACD")


def test_a_place_that_is_no_number_is_refused_beside_its_field(desk, event):
    response = desk.get(PAGE, {"place": "0"})
    assert (papers(response), list(response.context["form"].errors)) == ([], ["place"])


def test_in_japanese_it_has_no_punctuation(desk, event):
    [citation] = re.findall(r'"citation">(.*?)</p>', desk.get(PAGE, {"lang": "ja"}, follow=True).text, re.DOTALL)
    assert citation.startswith("あなたはCupにおいて")
    assert set("、。").isdisjoint(citation)
