from random import Random

from games import sparring
from games.bout import NEXT
from games.friendly import Friendly, bot_move


def views_of(game, rules, seats, seed):
    random = Random(seed)
    match = sparring.opened(Friendly.begin(game, rules, seats, random), random)
    while (view := sparring.view(match))["phase"] != "over":
        yield view
        match = sparring.play(match, view["version"], bot_move(view, random), random)
    yield view


def test_the_person_always_has_a_move_and_sees_the_end_of_every_hand():
    *views, last = views_of("moemoe", {"dealer_turns": 2, "dealer_turn": "hand"}, 2, seed=0)
    assert all(view["moves"] for view in views)
    assert [view["table"]["number"] for view in [*views, last] if view["table"]["outcome"]] == [1, 2, 3, 4]


def test_a_replay_among_bots_waits_until_the_person_has_seen_the_tie():
    views = [view for seed in range(12) for view in views_of("ikki", {}, 6, seed)]
    ties = [view for view in views if view["phase"] == "between" and 0 not in view["table"]["outcome"]["lowest"]]
    assert ties
    assert all(view["moves"] == [NEXT] for view in ties)
