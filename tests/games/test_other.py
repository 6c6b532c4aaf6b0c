import pytest

from games.errors import RuleError
from games.other import GAME
from games.result import Ending
from scoring.fold import fold
from scoring.models import Entry


def read(*entries, seats=4, low_wins=False, needs_winner=False):
    written = [Entry(number=n, kind=kind, data=data) for n, (kind, data) in enumerate(entries, 1)]
    return fold(GAME.start({"low_wins": low_wins}, seats, needs_winner, {}), written)


def totals(*scores, **more):
    return "totals", {"scores": list(scores), **more}


@pytest.mark.parametrize(("low_wins", "places"), [(False, (1, 4, 2, 2)), (True, (4, 1, 2, 2))])
def test_scores_give_the_places_either_way_and_equals_share_one(low_wins, places):
    assert read(totals(32_000, -12_000, -3, -3), low_wins=low_wins).state.result.places == places


def test_places_may_part_equal_scores_and_nothing_else():
    assert read(totals(5, 5, 0, -1, places=[2, 1, 3, 4])).state.result.winner == 1
    assert read(totals(5, 5, 0, -1, places=[1, 2, 4, 3])).lines[0].problem.code == "places_contradict_scores"


def test_a_tie_for_first_is_a_draw_unless_a_winner_is_needed():
    assert read(totals(-2, -2), seats=2).state.result.is_draw
    level = totals(1, 7, 7, 1)
    assert read(level, needs_winner=True).state.match.is_level
    decided = read(level, ("decision", {"winner": 2}), needs_winner=True).state.result
    assert (decided.places, decided.ending) == ((3, 2, 1, 3), Ending.DECISION)
    assert read(level, ("decision", {"winner": 0}), needs_winner=True).lines[1].problem.code == "not_among_level"


@pytest.mark.parametrize(
    ("low_wins", "scores", "places"), [(False, (-9, -9, -4, -1), (4, 3, 2, 1)), (True, (-1, -9, -4, -1), (4, 1, 2, 3))]
)
def test_an_empty_chair_comes_last_with_the_worst_score_at_the_table(low_wins, scores, places):
    result = read(("forfeit", {"absent": [0]}), totals(0, -9, -4, -1), low_wins=low_wins).state.result
    assert (result.scores, result.places) == (scores, places)


@pytest.mark.parametrize("entry", [("stop", {}), ("hand", {}), totals(1_000_000, 0, 0, 0), totals(1.5, 0, 0, 0)])
def test_it_takes_nothing_but_whole_scores_of_six_digits(entry):
    assert read(entry).lines[0].problem.code == ("not_in_range" if entry[0] == "totals" else "unknown_entry")


@pytest.mark.parametrize("value", [1, "true", None])
def test_its_one_rule_is_true_or_false(value):
    with pytest.raises(RuleError, match="not_an_option"):
        GAME.read_rules({"low_wins": value})
