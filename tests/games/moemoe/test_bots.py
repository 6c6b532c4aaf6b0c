from random import Random

from games.moemoe.bots import at_random, greedy, play_match
from games.moemoe.rules import HouseRules
from games.moemoe.table import Call, Step
from tests.games.moemoe.notation import cards, lay, table


def choice(start):
    return greedy(start.view(0), Random(0))


def test_greedy_completes_a_yaku_before_it_takes_a_finer_card():
    start = table("01-1 12-2", "01-2 12-3", taken="04-4 07-4")
    assert choice(start) == lay("12-2", "12-3")


def test_greedy_takes_the_better_of_two():
    assert choice(table("01-3", "01-4 01-1")) == lay("01-3", "01-1")


def test_greedy_throws_away_what_helps_the_opponent_least():
    assert choice(table("01-1 02-4")) == lay("02-4")


def test_greedy_plays_on_only_early_and_against_a_small_pile():
    early = table("01-1 02-1 03-1 04-1 05-1", step=Step.CALL)
    assert choice(early) is Call.MOEMOE
    assert choice(early._replace(piles=((), cards("06-1 06-2 07-1 07-2 08-1 08-2")))) is Call.STOP
    assert choice(table("01-1", step=Step.CALL)) is Call.STOP


def test_greedy_wins_at_least_three_matches_in_four_from_either_seat():
    for seat, bots in enumerate([(greedy, at_random), (at_random, greedy)]):
        winners = [play_match(HouseRules(), bots, Random(seed)).result.winner for seed in range(12)]
        assert winners.count(seat) >= 9


def test_a_seed_gives_the_same_match():
    first, again, other = (play_match(HouseRules(dealer_turns=1), (greedy, greedy), Random(n)) for n in (1, 1, 2))
    assert first == again != other
    assert (first.scores, other.scores) == ((6, 6), (5, 1))
