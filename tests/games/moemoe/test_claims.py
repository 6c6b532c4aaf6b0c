"""A hand entered by the names of its yaku, or by its points alone."""

from random import Random

import pytest

from games.moemoe.cards import pile_of
from games.moemoe.deck import STAND_IN
from games.moemoe.match import Match
from games.moemoe.rules import GlassesRule, HouseRules
from games.moemoe.yaku import YAKU, score
from tests.games.moemoe.notation import deck_rows, real_deck, refused


def entered(kind, deck=STAND_IN, rule=GlassesRule.OFF, **data):
    return Match(HouseRules(rule), deck=deck, dealer=0).record(kind, {"winner": 0, **data}).latest.outcome


def claim(deck=STAND_IN, **yaku):
    return entered("hand", deck, yaku=yaku).score.yaku


@pytest.mark.parametrize("key", YAKU)
def test_a_yaku_named_alone_scores_its_own_points(key):
    assert claim(**{key: None}) == {key: YAKU[key].points}


def test_sword_and_ears_imply_fantasy():
    assert claim(sword=None, ears=None) == {"sword": 5, "ears": 5, "fantasy": 2}


def test_counting_cards_makes_no_yaku_that_was_not_named():
    assert claim(glasses=9) == {"glasses": 5}
    assert claim(fantasy=8, sword=None) == {"sword": 5, "fantasy": 4}
    assert claim(plain=11) == {"plain": 5}


def test_naming_a_yaku_and_the_one_that_replaces_it_scores_only_the_better():
    assert claim(glasses=7, kansai_glasses=7) == {"kansai_glasses": 9}


@pytest.mark.parametrize(
    ("yaku", "code"),
    [
        ({}, "no_yaku"),
        ({"three_moe": None, "four_moe": None}, "two_moe_yaku"),
        ({"glasses": 6, "kansai_glasses": 7}, "counts_differ"),
        ({"glasses": 4}, "too_few_for_yaku"),
        ({"sword": None, "ears": None, "fantasy": 5}, "too_few_for_yaku"),
        ({"glasses": 16}, "too_many_for_yaku"),
        ({"kansai_glasses": 13, "step_and_blood_sisters": 12}, "no_such_deck"),
        ({"hanami": None}, "not_an_option"),
        ({"glasses": "5"}, "not_in_range"),
    ],
)
def test_an_impossible_claim_is_refused(yaku, code):
    with refused(code):
        claim(**yaku)


def test_the_stand_in_never_refuses_a_hand_but_the_real_deck_does():
    assert claim(glasses=10) == {"glasses": 6}
    with refused("too_many_for_yaku", most=9):
        claim(real_deck(), glasses=10)


def any_real_deck(random):
    """The stand-in, with its nine spare cards given other attributes."""
    spare = ["07-2", "09-2", "10-2", "07-3", "08-3", "10-4", "11-4", "12-3", "12-4"]
    attributes = ["glasses", "sister", "fantasy", "sword", "ears", "miko", "plain", "man"]
    return real_deck(**{"c" + card.replace("-", "_"): random.choice(attributes) for card in spare})


def test_any_real_pile_named_by_its_yaku_is_accepted_and_scores_the_same():
    random = Random(1)
    for _ in range(300):
        deck = any_real_deck(random)
        assert deck.faults() == deck.doubts() == []
        scored = score(pile_of(random.sample(deck.cards, random.randint(24, len(deck_rows())))))
        named = {item.yaku: item.cards for item in scored.items}
        for assumed in (deck, STAND_IN):
            assert claim(assumed, **named) == scored.yaku
            assert entered("points", assumed, points=scored.points).points == scored.points


def test_points_alone_are_refused_only_above_any_hand():
    assert entered("points", points=62).points == 62
    assert entered("points", rule=GlassesRule.FAMILY, points=124).points == 124
    with refused("too_many_points", most=62):
        entered("points", points=63)


def test_a_pile_is_scored_from_counts_or_from_cards():
    assert entered("pile", rule=GlassesRule.FAMILY, pile={"glasses": 6, "sword": 3}).points == 14
    assert entered("pile", real_deck(), pile=["06-1", "07-1", "10-1"]).score.yaku == {"ears": 5}


@pytest.mark.parametrize(
    ("held", "code"),
    [
        ({"sword": 2}, "pile_has_no_yaku"),
        ({"sword": 4}, "too_many_cards"),
        ({"step_sister": 3}, "too_many_cards"),
        (["06-1", "07-1", "07-1"], "card_twice"),
        (["13-1"], "unknown_card"),
    ],
)
def test_a_pile_that_wins_nothing_or_is_not_in_the_real_deck_is_refused(held, code):
    with refused(code):
        entered("pile", real_deck(), pile=held)
