import pytest

from games.moemoe.deck import STAND_IN, Deck, deck_in
from tests.games.moemoe.notation import deck_rows, real_deck, refused


def codes(errors):
    return [error.code for error in errors]


def test_the_stand_in_obeys_the_manual():
    assert STAND_IN.faults() == STAND_IN.doubts() == []


def test_an_event_has_the_stand_in_until_it_has_a_deck():
    assert deck_in({}).is_stand_in
    assert deck_in({"deck": real_deck().as_rows()}) == real_deck()
    assert not real_deck().is_stand_in


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"c12_4": "moe"}, "needs_exactly"),
        ({"c11_1": "plain"}, "needs_exactly"),
        ({"c12_4": "kansai"}, "needs_exactly"),
        ({"c12_4": "blood_sister"}, "needs_exactly"),
        ({"c02_1": "plain"}, "needs_at_least"),
        ({"c12_2": "plain"}, "needs_at_least"),
    ],
)
def test_a_deck_that_contradicts_the_manual_has_a_fault(changes, code):
    assert codes(real_deck(**changes).faults()) == [code]


def test_a_deck_that_misses_only_an_inferred_minimum_is_doubted_and_not_refused():
    deck = real_deck(c01_3="fantasy", c02_3="fantasy", c03_3="fantasy")
    assert (deck.faults(), codes(deck.doubts())) == ([], ["examples_need"])


@pytest.mark.parametrize(
    ("last", "faults"),
    [
        (None, ["deck_size", "category_size"]),
        ({"category": "11", "card": "x"}, ["category_size", "category_size"]),
        ({"category": "13"}, ["category_count", "category_size", "category_size"]),
        ({"card": "01-1"}, ["card_twice"]),
    ],
)
def test_a_deck_is_twelve_categories_of_four_different_cards(last, faults):
    *rows, row = deck_rows()
    assert codes(Deck.read([*rows, row | last] if last else rows).faults()) == faults


def test_cards_without_ids_are_numbered_within_their_category():
    rows = [{"category": category, "attribute": "plain"} for category in ("Kanon", "AIR", "Kanon")]
    assert [card.id for card in Deck.read(rows).cards] == ["01-1", "01-2", "02-1"]


def test_a_name_that_two_cards_share_names_neither():
    deck = Deck.read([row | {"name": "あゆ"} for row in deck_rows()])
    with refused("unknown_card"):
        deck.card("あゆ")
