import re
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.moemoe.match import Match
from games.moemoe.pace import DEALER_WINS, hands_left
from games.moemoe.rules import DealerTurn, HouseRules
from games.pace import pace_for
from games.registry import GAMES


def mean(odds):
    return sum(hands * chance for hands, chance in odds)


@pytest.mark.parametrize(("turns", "average", "slow"), [(2, 8.2, 12), (3, 12.3, 17), (6, 24.8, 32)])
def test_match_lengths_agree_with_an_independent_measurement(turns, average, slow):
    odds = hands_left(Match(HouseRules(dealer_turns=turns)))
    ninetieth = next(hands for hands, _ in odds if sum(chance for n, chance in odds if n <= hands) >= 0.9)
    assert mean(odds) == pytest.approx(average, rel=0.03)
    assert abs(ninetieth - slow) <= 1


def test_a_deal_that_always_passes_makes_the_length_certain():
    assert hands_left(Match(HouseRules(dealer_turns=3, dealer_turn=DealerTurn.HAND))) == ((6, 1.0),)


def test_only_the_turns_still_to_come_count():
    match = Match(HouseRules(dealer_turns=2), turns_done=(2, 1))
    assert mean(hands_left(match)) == pytest.approx(1 / (1 - DEALER_WINS), rel=0.001)
    assert hands_left(replace(match, last_hand_called=True)) == ((1, 1.0),)


@pytest.mark.parametrize("key", [key for key, game in GAMES.items() if game.random_entry])
def test_every_game_says_how_long_it_takes_and_how_far_it_has_got(key):
    game, pace, random = GAMES[key], pace_for(key), Random(1)
    short, long = (game.start(game.read_rules({pace.length_rule: n}), 2, False, {}) for n in (1, 3))
    assert sum(chance for _, chance in pace.hands_left(long)) == pytest.approx(1, abs=1e-5)
    assert mean(pace.hands_left(short)) < mean(pace.hands_left(long))
    assert pace.hands_played(long) == 0
    while long.result is None:
        long = long.record(*game.random_entry(long, random))
    assert pace.hands_played(long) >= 3


def test_the_bots_measure_the_shipped_figure_again():
    out = StringIO()
    call_command("measure_pace", "--hands", "400", stdout=out)
    share, margin = map(float, re.search(r"won ([\d.]+)% ± ([\d.]+)% of 400", out.getvalue()).groups())
    assert abs(share - 100 * DEALER_WINS) < margin
