from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import RuleError
from games.ikki import GAME
from games.ikki.row import ATHLETES, Side, mirror, play_row


def digits(text):
    return [int(digit) for digit in text]


def mean(counts):
    return Fraction(sum(score * rows for score, rows in counts.items()), counts.total())


@pytest.mark.parametrize(
    ("row", "side", "hyper", "flips", "points"),
    [
        ("381652947", "right", True, "5", 40),
        ("294713685", "right", False, "59", 39),
        ("294713685", "right", True, "591829", 20),
        ("294713685", "left", True, "5129", 28),
        ("534697812", "left", False, "592346781", 0),
    ],
)
def test_a_row_plays_as_the_rules_page_works_it_out(row, side, hyper, flips, points):
    record = {"row": digits(row), "side": side, "hyper": hyper}
    assert GAME.validate(record, {}) == {"points": points, "flips": digits(flips)}


def test_all_362880_rows_give_the_exact_figures():
    plain, with_hyper, used, left_down = Counter(), Counter(), 0, set()
    for row in permutations(ATHLETES):
        run = play_row(row, hyper=True)
        with_hyper[score := run.score] += 1
        left_down.update(run.face_down)
        if run.used_hyper:
            used += 1
            run = play_row(row)
            score = run.score
            left_down.update(run.face_down)
        plain[score] += 1

    rows = plain.total()
    assert rows == 362_880
    assert (mean(plain), mean(with_hyper)) == (20, Fraction(40, 3))
    assert [Fraction(count, rows) * 9 for count in (plain[0], plain[40])] == [1, 1]
    assert [Fraction(count, rows) * 9 for count in (with_hyper[0], with_hyper[40], used)] == [2, 1, 4]
    assert set(plain) == set(range(41))
    assert set(with_hyper) == {*range(31), 40}
    assert left_down == set(ATHLETES) - {5}


@settings(derandomize=True, deadline=None)
@given(st.permutations(ATHLETES).map(tuple), st.booleans())
def test_playing_from_the_left_mirrors_playing_from_the_right(row, hyper):
    left, right = play_row(row, Side.LEFT, hyper), play_row(row[::-1], Side.RIGHT, hyper)
    assert left.flips == tuple(map(mirror, right.flips))
    assert left.score == right.score


@settings(derandomize=True, deadline=None)
@given(st.permutations(ATHLETES).map(tuple))
def test_the_hyper_card_changes_nothing_until_it_is_used_and_then_always_helps(row):
    plain, helped = play_row(row), play_row(row, hyper=True)
    assert helped.flips[: len(plain.flips)] == plain.flips
    assert helped.score < plain.score if helped.used_hyper else helped == plain


def test_a_record_counts_from_the_right_without_the_hyper_card_unless_it_says_otherwise():
    assert GAME.validate({"row": digits("294713685"), "points": 39}, {})["flips"] == [5, 9]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"row": digits("29471368")}, "wrong_length"),
        ({"row": "294713685"}, "wrong_length"),
        ({"row": digits("294713680")}, "not_in_range"),
        ({"row": digits("294713688")}, "athletes_missing"),
        ({"side": "top"}, "not_an_option"),
        ({"hyper": "no"}, "not_true_or_false"),
        ({"points": 20}, "wrong_points"),
    ],
)
def test_a_bad_record_is_refused_for_its_cause(change, code):
    with pytest.raises(RuleError) as refusal:
        GAME.validate({"row": digits("294713685")} | change, {})
    assert refusal.value.code == code
