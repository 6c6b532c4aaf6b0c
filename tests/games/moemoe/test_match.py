import pytest

from games.moemoe.match import Match
from games.moemoe.rules import DealerTurn, GlassesRule, HouseRules
from games.result import Ending, Result
from tests.games.moemoe.notation import played_until, refused

S, K, VOID = 0, 1, None


def begun(needs_winner=False, **rules):
    return Match(HouseRules(**rules), needs_winner).record("dealer", {"seat": S})


def after(match, *winners, yaku="sisters"):
    for winner in winners:
        match = match.record("hand", {"winner": winner, "yaku": {yaku: None}})
    return match


def test_no_hand_can_be_entered_before_the_first_dealer():
    with refused("dealer_unknown"):
        after(Match(HouseRules()), S)


def test_a_dealer_who_wins_deals_again_without_using_a_turn():
    match = after(begun(), S, S)
    assert (match.dealer, match.turns_done, match.scores) == (S, (0, 0), (2, 0))


def test_otoko_wins_the_hand_and_keeps_the_deal():
    match = after(begun(), S, yaku="otoko")
    assert (match.dealer, match.scores) == (S, (0, 0))


@pytest.mark.parametrize("winner", [K, VOID])
def test_the_deal_passes_after_the_other_players_win_or_a_void_hand(winner):
    match = after(begun(), winner)
    assert (match.dealer, match.turns_done) == (K, (1, 0))


def test_the_manuals_match_ends_after_six_turns_each_and_may_be_drawn():
    match = after(begun(), *[VOID] * 11)
    assert match.result is None
    assert after(match, VOID).result == Result((1, 1), (0, 0))


def test_the_last_dealer_goes_on_for_as_long_as_they_win():
    match = after(begun(dealer_turns=1), K, K, K, K)
    assert match.result is None
    assert after(match, S).result == Result((2, 1), (1, 4))


def test_when_a_turn_is_one_hand_a_match_has_exactly_twice_as_many():
    match = after(begun(dealer_turns=2, dealer_turn=DealerTurn.HAND), S, S, S)
    assert match.result is None
    assert after(match, S).result == Result((1, 2), (4, 0))


def test_nothing_follows_the_end():
    with refused("match_over"):
        after(begun(dealer_turns=1), VOID, VOID, S)


def test_the_2002_final_is_unfinished_after_twelve_hands_and_stops_at_16_to_9():
    hands = [
        (S, S, {"sisters": 5}, 1),
        (S, K, {"sisters": 5}, 1),
        (K, S, {"ears": 3}, 5),
        (S, K, {"sword": 3, "fantasy": 5}, 6),
        (K, K, {"plain": 7}, 1),
        (K, K, {"sisters": 5}, 1),
        (K, S, {"sisters": 6}, 2),
        (S, S, {"fantasy": 5}, 1),
        (S, S, {"glasses": 5}, 2),
        (S, S, {"plain": 7}, 1),
        (S, S, {"glasses": 5}, 2),
        (S, S, {"glasses": 5}, 2),
    ]
    match = begun(True, glasses_rule=GlassesRule.FAMILY, dealer_turns=3)
    for dealer, winner, yaku, points in hands:
        match = match.record("hand", {"winner": winner, "yaku": yaku})
        assert (match.latest.dealer, match.latest.outcome.points) == (dealer, points)
    assert (match.result, match.dealer, match.dealer_turn, match.turns_done[K]) == (None, S, 3, 2)
    assert match.stop_now().result == Result((1, 2), (16, 9), Ending.TIME)


def test_last_hand_lets_the_hand_in_play_finish():
    match = after(begun(), S).record("last_hand", {})
    assert match.result is None
    assert after(match, S).result == Result((1, 2), (2, 0), Ending.TIME)


def test_a_level_knockout_goes_on_with_the_deal_passing_until_somebody_leads():
    match = after(begun(True, dealer_turns=1), K, S)
    assert (match.is_level, match.dealer) == (True, S)
    match = after(after(match, VOID), K, yaku="otoko")
    assert (match.is_level, match.dealer) == (True, K)
    assert after(match, S).result == Result((1, 2), (2, 1))


def test_a_deal_that_passed_by_mistake_ends_the_dealers_turn():
    match = after(begun(), S).record("dealer", {"seat": K})
    assert (match.dealer, match.turns_done) == (K, (1, 0))


def test_a_deal_that_stayed_by_mistake_prolongs_the_dealers_turn():
    match = after(begun(), K).record("dealer", {"seat": S})
    assert (match.dealer, match.turns_done) == (S, (0, 0))


def test_a_match_can_be_picked_up_from_its_score_so_far():
    match = Match(HouseRules(dealer_turns=2)).record("so_far", {"scores": [9, 4], "dealer": K, "turns_done": [2, 1]})
    assert after(match, S).result == Result((1, 2), (10, 4))


@pytest.mark.parametrize("turns_done", [[1, 0], [0, 2], [2, 2]])
def test_turns_that_alternating_deals_cannot_reach_are_refused(turns_done):
    with refused("impossible_turns"):
        begun(dealer_turns=2).record("so_far", {"scores": [0, 0], "dealer": S, "turns_done": turns_done})


def test_places_must_agree_with_the_totals():
    assert begun().with_totals((3, 43), None).result.winner == K
    with refused("places_contradict_scores"):
        begun().with_totals((3, 43), (1, 2))


def test_a_records_first_hand_is_the_dealers():
    record = played_until(lambda record: record.end.winner == 0).as_data()
    assert after(begun(), VOID).record("record", record).latest.outcome.winner == K


def test_a_record_keeps_its_winner_when_a_correction_moves_the_deal():
    record = played_until(lambda record: record.end.winner == 0).as_data()
    assert begun().record("record", record | {"dealer": K}).latest.outcome.winner == K


def test_an_unfinished_record_is_not_a_hand():
    record = played_until(lambda record: record.end.turn > 2).as_data()
    with refused("hand_unfinished"):
        begun().record("record", record | {"turns": record["turns"][:2]})


@pytest.mark.parametrize(
    "rules", [{"dealer_turns": 0}, {"dealer_turns": True}, {"time_limit": -1}, {"time_limit": "30"}]
)
def test_house_rules_out_of_range_are_refused(rules):
    with refused("not_in_range", name=next(iter(rules))):
        HouseRules.read(rules)
