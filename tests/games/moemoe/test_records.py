import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import RuleError
from games.moemoe.deck import STAND_IN
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call, Step
from games.moemoe.verdicts import validate
from scoring.games import scorer_for
from tests.games.moemoe.notation import deck_rows, played, played_until, refused

IDS = [card.id for card in STAND_IN.cards]


def won():
    return played_until(lambda record: record.end.winner is not None and record.score(GlassesRule.OFF).points)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(), st.sampled_from(GlassesRule))
def test_every_played_hand_validates(seed, rule):
    record = played(seed)
    data = json.loads(json.dumps(record.as_data()))
    assert Record.read(data, STAND_IN) == record
    verdict = validate(data | {"glasses_rule": rule.value}, {})
    assert verdict["outcome"] == ("void" if record.end.winner is None else "won")
    assert (verdict["winner"], verdict["points"]) == (record.end.winner, record.score(rule).points)


def illegal_changes(before, move):
    """Each other value for one key of a turn that the rulebook forbids, worked out without the engine."""
    if isinstance(move, Call):
        yield {"call": None}
        return
    step = before.step.value
    held = before.hands[before.seat] if before.step is Step.PLAY else ()
    matching = {card.id for card in before.field if card.category == move.card.category}
    taken = {card.id for card in move.takes}
    for other in STAND_IN.cards:
        # Another card of the hand is legal here if it would take the same cards.
        would_match = {card.id for card in before.field if card.category == other.category}
        if other != move.card and not (other in held and would_match == matching):
            yield {step: other.id}
        yield {f"{step}_takes": [*taken, other.id]}
        for dropped in taken - {other.id}:
            if not (len(matching) == 2 and other.id in matching):
                yield {f"{step}_takes": [*(taken - {dropped}), other.id]}
    for size in range(len(taken)):
        yield from ({f"{step}_takes": list(fewer)} for fewer in combinations(taken, size))


@pytest.mark.parametrize("seed", range(3))
def test_every_single_illegal_change_is_caught_at_its_turn(seed):
    record = played(seed)
    data = record.as_data()
    changes = [(before.turn, change) for before, move, _ in record.steps() for change in illegal_changes(before, move)]
    quiet_turns = [number for number, turn in enumerate(data["turns"], 1) if "call" not in turn]
    changes += [(number, {"call": call.value}) for number in quiet_turns for call in Call]
    assert len(changes) > 1000
    for number, change in changes:
        turns = [turn | change if index == number else turn for index, turn in enumerate(data["turns"], 1)]
        with pytest.raises(RuleError) as caught:
            validate(data | {"turns": turns}, {})
        assert caught.value.values["turn"] == number, change


OPENING = {
    "hands": [IDS[0:32:4], IDS[3:32:4]],
    "field": ["01-2", "02-2", "02-3", "09-1", "09-2", "09-3", "10-1", "11-1"],
}
OPENING["stock"] = [card for card in IDS if card not in (*IDS[0:32:4], *IDS[3:32:4], *OPENING["field"])]
FIRST_TURN = {"play": "01-1", "play_takes": ["01-2"], "draw": "01-3", "draw_takes": []}


def test_a_hand_that_is_under_way_is_unfinished():
    verdict = validate(OPENING | {"turns": [FIRST_TURN]}, {})
    assert verdict == {"outcome": "unfinished", "winner": None, "points": 0, "yaku": {}}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"play": "01-4"}, "The player does not hold 01-4."),
        ({"draw": "12-1"}, "The top card of the stock is 01-3, not 12-1."),
        ({"play_takes": []}, "01-1 must take 01-2."),
        ({"play": "02-1", "play_takes": []}, "02-1 must take exactly one of 02-2, 02-3."),
        ({"play_takes": ["10-1"]}, "01-1 cannot take 10-1, which is of another category."),
        ({"draw_takes": ["01-2"]}, "01-3 cannot take 01-2, which is not on the field."),
        ({"play_takes": ["01-2", "01-2"]}, "01-1 takes the same card twice."),
        ({"call": "stop"}, "No call is due: the turn neither made a yaku nor raised one."),
        ({"call": "koikoi"}, "“koikoi” is not known for “call”. Use one of: stop, moemoe."),
        ({"play": ["01-1"]}, "The deck has no card “['01-1']”."),
        ({"draw": None}, "“draw” is missing."),
        ({"play_takes": "01-2"}, "“play_takes” must be a list of values."),
    ],
)
def test_a_fault_is_named_with_its_turn(change, why):
    with pytest.raises(RuleError) as caught:
        validate(OPENING | {"turns": [FIRST_TURN | change]}, {})
    assert scorer_for("moemoe").explain(caught.value) == f"Turn 1: {why}"


def test_a_missing_call_is_the_fault_of_its_own_turn():
    data = won().as_data()
    del data["turns"][-1]["call"]
    with refused("call_missing", turn=len(data["turns"])):
        validate(data, {})


@pytest.mark.parametrize(("step", "code"), [(Step.STOPPED, "play_after_stop"), (Step.VOID, "play_after_end")])
def test_no_turn_follows_the_end(step, code):
    data = played_until(lambda record: record.end.step is step).as_data()
    with refused(code, turn=len(data["turns"]) + 1):
        validate(data | {"turns": [*data["turns"], FIRST_TURN]}, {})


def test_a_claim_of_points_must_be_right():
    data = won().as_data()
    points = validate(data, {})["points"]
    assert validate(data | {"points": points}, {})["points"] == points
    with refused("wrong_points", claimed=points + 1, points=points, turn=None):
        validate(data | {"points": points + 1}, {})


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"field": [*OPENING["field"][:7], "01-1"]}, "not_the_deck"),
        ({"field": OPENING["field"][:7]}, "wrong_length"),
        ({"field": [*OPENING["field"][:7], "13-1"]}, "unknown_card"),
        ({"hands": OPENING["hands"][:1]}, "wrong_length"),
        ({"hands": [IDS[:8], IDS[8:16]], "field": IDS[16:24], "stock": IDS[24:]}, "needs_redeal"),
        ({"turns": None}, "not_a_list"),
    ],
)
def test_a_bad_deal_is_no_turns_fault(change, code):
    with refused(code, turn=None):
        validate(OPENING | {"turns": []} | change, {})


def test_the_real_decks_cards_may_be_called_by_name():
    turn = FIRST_TURN | {"play": "娘1", "play_takes": ["娘2"]}
    assert validate(OPENING | {"turns": [turn]}, {"deck": deck_rows()})["outcome"] == "unfinished"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*IDS[:4], "stop", "moe", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*FIRST_TURN, "call", "moe"]), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([*OPENING, *FIRST_TURN, "turns", "call", "points", "glasses_rule", "pile"]), JSON)
def test_any_json_anywhere_in_a_record_gets_a_verdict_or_a_sentence(key, value):
    data = {"pile": value} if key == "pile" else OPENING | {"turns": [FIRST_TURN | {key: value}], key: value}
    try:
        answer = validate(data, {})["yaku"] is not None
    except RuleError as error:
        answer = scorer_for("moemoe").explain(error).endswith(".")
    assert answer
