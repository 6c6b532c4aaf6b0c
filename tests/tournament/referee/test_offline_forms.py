"""The forms for scoring offline are rendered once for a match, and must still be right for whoever gets them."""

import re

import pytest

from tests.events import ORGANISER, make_event, match_of
from tests.tournament.referee.phones import A, Phone, hidden_fields
from tournament.services import players
from tournament.services.players import Entrant


def template(phone, name):
    return re.search(rf'<template id="offline-{name}">(.*?)</template>', phone.page.text, re.S)[1]


def rendered_them(phone):
    return any(context.get("is_offline") for context in phone.page.context)


@pytest.fixture
def table(db):
    return Phone.at(match_of(make_event("ABCD", {"format": "tables", "seats": 4, "rounds": 1}, game="ikki")))


def test_a_hand_does_not_render_them_again(phone):
    assert rendered_them(phone)
    forms = template(phone, "forms")
    phone.hand(A, "ears")
    assert phone.totals == ["5", "0"]
    assert not rendered_them(phone)
    assert template(phone, "forms") == forms


def test_an_ikki_game_does_not_either(table):
    table.send("scores", score_0=1, score_1=1, score_2=3, score_3=4)
    assert table.totals == ["1", "1", "3", "4"]
    assert not rendered_them(table)


def test_they_hold_nothing_of_the_first_reader(phone, match):
    phone.hand(A, "ears")
    other = Phone.at(match, name="Other")
    assert hidden_fields(template(other, "forms")) == {}


def test_they_follow_the_language_and_a_new_name(phone, event):
    phone.reload("?lang=ja")
    assert "この局を保存" in template(phone, "forms")
    players.edit_player(event.players.get(name="A"), ORGANISER, Entrant("あおい"))
    phone.reload()
    assert "あおい" in template(phone, "forms")


def test_they_leave_out_a_player_who_has_left_the_table(table):
    def has_field():
        return 'name="score_3"' in template(table, "forms").split("</details>")[0]

    assert has_field()
    table.tap("Somebody is absent")
    table.send("forfeit", absent=3)
    assert not has_field()
