import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.moemoe.cards import MANUAL, pile_of
from games.moemoe.deck import STAND_IN
from games.moemoe.piles import one_card_away
from games.moemoe.rules import GlassesRule
from games.moemoe.yaku import score, yaku_in
from tests.games.moemoe.notation import pile, real_deck, refused

OFF, FAMILY, NAMED = GlassesRule
ROOMY = real_deck(c12_4="sword", c12_3="fantasy", c11_4="ears", c10_4="man")


@pytest.mark.parametrize(
    ("held", "points"),
    [
        (pile(glasses=7), 3),
        (pile(kansai=2, glasses=3), 1),
        (pile(kansai=3, glasses=4), 9),
        (pile(sister=8), 4),
        (pile(step_sister=1, blood_sister=1, sister=3), 1),
        (pile(step_sister=2, blood_sister=1, sister=5), 10),
        (pile(sword=3, ears=2, miko=2), 8),
        (pile(sword=3, ears=3), 12),
        (pile(man=2, plain=7), 3),
    ],
)
def test_the_manuals_worked_examples(held, points):
    MANUAL.check(held)
    assert score(held).points == points


@pytest.mark.parametrize(
    ("held", "yaku"),
    [
        (pile(moe=2, rain=1), {}),
        (pile(moe=3), {"three_moe": 5}),
        (pile(moe=3, rain=1), {"rainy_four_moe": 7}),
        (pile(moe=4), {"four_moe": 8}),
        (pile(moe=4, rain=1), {"five_moe": 10}),
    ],
)
def test_only_the_best_moe_yaku_counts(held, yaku):
    assert score(held).yaku == yaku


def test_a_card_short_of_every_yaku_scores_nothing():
    held = pile(moe=2, rain=1, kansai=2, glasses=2, step_sister=2, sister=2, sword=2, ears=2, man=2, plain=4)
    assert score(held).items == ()


def test_different_families_add_up():
    scored = score(pile(moe=3, kansai=3, sister=5, miko=3, plain=7))
    assert scored.yaku == {"three_moe": 5, "kansai_glasses": 5, "sisters": 1, "miko": 5, "plain": 1}
    assert scored.points == 17


def test_a_fourth_sword_adds_only_to_fantasy():
    assert score(pile(sword=4)).yaku == {"sword": 5}
    assert score(pile(sword=4, fantasy=1)).yaku == {"sword": 5, "fantasy": 1}


def test_otoko_is_a_yaku_that_is_worth_nothing():
    assert score(pile(man=3)).yaku == {"otoko": 0}
    assert score(pile(man=3, plain=4)).yaku == {"plain": 1, "otoko": 0}


@pytest.mark.parametrize(
    ("held", "off", "family", "named"),
    [
        (pile(glasses=6, sword=3), 7, 14, 14),
        (pile(kansai=3, glasses=4, sword=3), 14, 28, 14),
        (pile(glasses=4, sword=3), 5, 5, 5),
    ],
)
def test_the_glasses_rule_doubles_the_whole_hand_once(held, off, family, named):
    assert [score(held, rule).points for rule in (OFF, FAMILY, NAMED)] == [off, family, named]


def test_under_named_the_third_kansai_can_lose_points():
    assert score(pile(kansai=2, glasses=3, moe=4), NAMED).points == 18
    assert score(pile(kansai=3, glasses=3, moe=4), NAMED).points == 16


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.permutations(STAND_IN.cards) | st.permutations(ROOMY.cards))
def test_a_capture_never_lowers_a_score_under_off_or_family(order):
    piles = [pile_of(order[:size]) for size in range(len(order) + 1)]
    for rule in (OFF, FAMILY):
        points = [score(held, rule).points for held in piles]
        assert points == sorted(points)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.permutations(ROOMY.cards))
def test_the_fast_scorer_agrees_with_the_plain_one(order):
    for size in range(len(order) + 1):
        assert yaku_in(tuple(order[:size])) == score(pile_of(order[:size])).items


@pytest.mark.parametrize(
    ("held", "code"),
    [
        (pile(moe=5, rain=1), "too_many_cards"),
        (pile(rain=2), "too_many_cards"),
        (pile(kansai=4), "too_many_cards"),
        (pile(step_sister=2, blood_sister=2), "too_many_cards"),
        (pile(glasses=14), "too_many_cards"),
        (pile(glasses=10, sister=9), "no_such_deck"),
    ],
)
def test_a_pile_that_no_deck_could_hold_is_refused(held, code):
    with refused(code):
        STAND_IN.check(held)


def away(held, deck=STAND_IN, rule=OFF):
    return {each.attribute: each.points for each in one_card_away(held, deck, rule)}


def test_what_is_one_card_away_comes_best_first_and_doubled():
    found = away(pile(moe=2, kansai=2, glasses=2), rule=FAMILY)
    assert list(found.items()) == [("kansai", 14), ("moe", 5), ("glasses", 2)]


def test_the_third_man_is_one_card_away_though_he_scores_nothing():
    assert away(pile(man=2)) == {"man": 0}


def test_a_card_that_the_deck_has_run_out_of_is_not_one_card_away():
    assert away(pile(moe=4)) == {"rain": 10}
    assert away(pile(glasses=7)).keys() == {"glasses", "kansai"}
    assert away(pile(glasses=7), real_deck()).keys() == {"kansai"}
