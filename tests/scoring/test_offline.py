"""The values in a referee's page must be the engine's own."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import RuleError
from games.moemoe.yaku import YAKU
from games.registry import GAMES
from scoring.fold import State, step
from scoring.offline import MOST_STEPS, UNTICKED, provisions_for

NAMES = ["A", "B"]


def start(**rules):
    return State(GAMES["moemoe"].start(rules, 2, False, {}))


def looked_up(tables, claims):
    points, factor = 0, 1
    for table in tables:
        value = table.values.get(",".join(str(claims.get(tick.value, UNTICKED) or "") for tick in table.ticks))
        if value is None:
            return None
        points, factor = points + value[0], factor * value[1]
    return points * factor


def engines_verdict(state, claims):
    try:
        return step(state, "hand", {"winner": 0, "yaku": claims}).scores[0]
    except RuleError as error:
        return error.code


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(["off", "family", "named"]),
    st.dictionaries(st.sampled_from(list(YAKU)), st.none() | st.integers(5, 12), min_size=1, max_size=4),
)
def test_the_tables_give_what_the_engine_gives_for_any_hand_that_it_accepts(glasses_rule, named):
    state = step(start(glasses_rule=glasses_rule), "dealer", {"seat": 0})
    claims = {key: cards if YAKU[key].per_extra_card else None for key, cards in named.items()}
    points = looked_up(provisions_for("moemoe", state, NAMES).sums["hand"].tables, claims)
    verdict = engines_verdict(state, claims)
    # Only a hand that is too large across its families may get a value and then be refused.
    assert verdict == "no_such_deck" or points == (verdict if isinstance(verdict, int) else None)


@pytest.mark.parametrize("dealer_turn", ["run", "hand"])
@pytest.mark.parametrize("seed", range(5))
def test_the_course_follows_the_dealer_to_the_end_of_the_match(dealer_turn, seed):
    random, state = Random(seed), start(dealer_turns=3, dealer_turn=dealer_turn)
    course = provisions_for("moemoe", state, NAMES).course
    state, at = step(state, "dealer", {"seat": seed % 2}), course[course[0].next[f"dealer:{seed % 2}"]]
    while not state.result:
        assert at.says == f"{NAMES[state.match.dealer]} deals: turn {state.match.dealer_turn} of 3"
        winner = random.choice([0, 1, None])
        state = step(state, "hand", {"winner": winner, "yaku": {"ears": None}})
        at = course[at.next[f"hand:{'void' if winner is None else winner}"]]
    assert at.is_over


def test_the_course_of_a_very_long_match_is_cut_short():
    assert len(provisions_for("moemoe", start(dealer_turns=50), NAMES).course) == MOST_STEPS
