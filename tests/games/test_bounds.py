"""The bounds on what may be entered are exact: nothing that play produces is refused, and the limits can be reached."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest

from games.errors import Illegal
from games.ikki import totals
from games.ikki.bots import random_entry
from games.moemoe.bounds import LARGEST_PILE, can_score, check_captures, possible_points
from games.moemoe.cards import MANUAL, pile_of
from games.moemoe.deck import STAND_IN
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call, Step, Table
from games.moemoe.yaku import score
from games.registry import GAMES
from tests.games.moemoe.notation import played, real_deck


def test_the_largest_pile_can_be_captured():
    """The dealer takes two triples and two single cards from the field, and then whatever the other player lays."""
    by_category = [list(STAND_IN.cards[start : start + 4]) for start in range(0, 48, 4)]
    triples, others = by_category[:2], by_category[2:]
    pairs = [cards[:2] for cards in others] + [cards[2:] for cards in others]
    field = [*triples[0][1:], *triples[1][1:], pairs[0][1], pairs[1][1]]
    taking = [triples[0][0], triples[1][0], *(pair[0] for pair in pairs[:14])]
    laid = [pair[1] for pair in pairs[2:18]]
    stock = [card for turn in zip(taking[1::2], laid[1::2], strict=True) for card in turn]
    table = Table((tuple(taking[::2]), tuple(laid[::2])), tuple(field), tuple(stock))
    while not table.is_over:
        table = table.after(Call.MOEMOE if table.step is Step.CALL else table.moves()[0])
    assert len(table.piles[0]) == LARGEST_PILE == 36
    check_captures(table.piles[0])


@pytest.mark.parametrize(("rule", "most"), [("off", 56), ("family", 112), ("named", 100)])
def test_the_most_that_a_hand_can_be_worth(rule, most):
    assert max(possible_points(MANUAL, GlassesRule(rule))) == most


def test_no_pile_from_play_or_from_the_deck_is_worth_points_that_are_refused():
    random, limits = Random(1), real_deck().limits
    piles = [pile for seed in range(200) for pile in played(seed).end.piles]
    for cards in piles:
        check_captures(cards)
    piles += [random.sample(STAND_IN.cards, LARGEST_PILE) for _ in range(300)]
    for rule in GlassesRule:
        scored = {score(pile_of(cards), rule).points for cards in piles}
        assert scored <= possible_points(limits, rule) <= possible_points(MANUAL, rule)


@pytest.mark.parametrize(
    ("scores", "hands", "is_possible"),
    [((0, 0), 0, True), ((8, 0), 2, True), ((8, 1), 2, False), ((7, 0), 2, False), ((7, 4), 5, True)],
)
def test_scores_must_be_sums_of_the_hands_played(scores, hands, is_possible):
    assert can_score(scores, hands, {0, 1, 4}) is is_possible


@pytest.mark.parametrize("needs_winner", [False, True])
def test_the_totals_of_no_played_moemoe_match_are_refused(needs_winner):
    game, random = GAMES["moemoe"], Random(2)
    for _ in range(100):
        match = start = game.start({"dealer_turn": "hand", "dealer_turns": 1}, 2, needs_winner, {})
        while not match.result:
            kind, data = game.random_entry(match, random)
            match = match.record(kind, match.vet(kind, data))
        assert start.vet("totals", {"scores": match.scores}) == {"scores": match.scores}


def test_a_level_knockout_may_have_one_scoring_hand_more():
    rules, data = {"dealer_turn": "hand", "dealer_turns": 1}, {"scores": [100, 50]}
    assert GAMES["moemoe"].start(rules, 2, True, {}).vet("totals", data) == data
    with pytest.raises(Illegal, match="too_few_hands"):
        GAMES["moemoe"].start(rules, 2, False, {}).vet("totals", data)


@pytest.mark.parametrize("games", [2, 3, 4])
def test_head_to_head_totals_are_accepted_exactly_when_some_match_ends_so(games):
    """Scores in steps of 20 reach every total that is a multiple of 20."""
    wins = [(a, b, won) for a, b in product((0, 20, 40), repeat=2) for won in (0, 1) if a == b or won == (a < b)]
    reached = set()
    for match in combinations_with_replacement(wins, games):
        mine, theirs, won = map(sum, zip(*match, strict=True))
        if (won, -mine) >= (games - won, -theirs):
            reached.add((mine, theirs))
    assert {scores for scores in product(range(0, 40 * games + 1, 20), repeat=2) if accepts(scores, games)} == reached


def accepts(scores, games):
    try:
        totals.check_winner(scores, (1, 2), games)
    except Illegal:
        return False
    return True


@pytest.mark.parametrize(("seats", "games"), list(product((2, 3, 4, 6), (2, 3, 5))))
def test_the_totals_of_no_ikki_match_are_refused_though_players_leave_and_time_runs_out(seats, games):
    random = Random(seats * games)
    for _ in range(250):
        match = start = GAMES["ikki"].start({"games": games}, seats, True, {})
        while not match.result:
            match = something_happens(match, random)
        data = {"scores": list(match.scores), "places": list(match.result.places)}
        assert start.vet("totals", data) == data


def something_happens(match, random):
    present, chance = [seat for seat in match.seats if seat not in match.absent], random.random()
    if chance < 0.15 and len(present) > 2:
        return match.without([random.choice(present)])
    if chance > 0.95:
        return match.stop_now()
    if chance > 0.8:
        return match.record(*random_entry(match, random))
    plays = [{"score": random.choice((0, 1, 39, 40))} if seat in match.due else None for seat in match.seats]
    return match.record("scores", {"plays": plays})
