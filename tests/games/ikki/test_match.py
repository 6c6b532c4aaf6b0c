from random import Random

import pytest

from games.errors import RuleError
from games.ikki import GAME
from games.result import Ending


def table(seats=3, needs_winner=False, **rules):
    return GAME.start(rules, seats, needs_winner, {})


def game(match, *scores, hyper=()):
    """None is a seat that does not play this one. `hyper` holds the seats that stake two."""
    plays = [
        None if score is None else {"score": score} | ({"hyper": True} if seat in hyper else {})
        for seat, score in enumerate(scores)
    ]
    return match.record("scores", {"plays": plays})


def refused(code):
    return pytest.raises(RuleError, check=lambda error: error.code == code)


def test_the_lowest_score_wins_and_takes_every_staked_princess():
    result = game(table(), 20, 3, 12, hyper=[0]).result
    assert (result.places, result.scores, result.tallies) == ((3, 1, 2), (20, 3, 12), {"princesses": (-2, 3, -1)})


def test_a_tie_for_lowest_is_replayed_by_the_tied_alone_and_the_first_scores_count():
    match = game(table(), 7, 30, 7)
    assert (match.result, match.due, match.princesses) == (None, (0, 2), (0, 0, 0))
    with refused("wrong_players"):
        game(match, 1, 2, 3)
    result = game(game(match, 40, None, 40), 35, None, 34).result
    assert (result.places, result.scores, result.tallies["princesses"]) == ((2, 3, 1), (7, 30, 7), (-1, -1, 2))


def test_a_tie_behind_the_winner_shares_its_place():
    assert game(table(), 9, 2, 9).result.places == (2, 1, 2)


def test_a_replay_is_for_the_same_stakes_and_brings_back_the_hyper_card():
    match = game(table(2), 7, 7, hyper=[1])
    with refused("same_stakes"):
        game(match, 1, 2, hyper=[0])
    row = {"row": [2, 9, 4, 7, 1, 3, 6, 8, 5]}
    match = match.record("rows", {"plays": [row, row]})
    assert [play.score for play in match.latest.plays.values()] == [39, 20]
    assert match.result.tallies["princesses"] == (-1, 1)


def test_a_player_may_stake_two_and_not_use_the_hyper_card():
    row = {"row": [2, 9, 4, 7, 1, 3, 6, 8, 5], "hyper": True}
    result = table(2).record("rows", {"plays": [row, row | {"keeps_hyper": True}]}).result
    assert (result.scores, result.tallies["princesses"]) == ((20, 39), (2, -2))


def test_an_event_may_forbid_the_hyper_card():
    with refused("hyper_forbidden"):
        game(table(hyper_card="forbidden"), 1, 2, 3, hyper=[2])


def test_most_games_won_beats_a_lower_total():
    result = game(game(game(table(2, games=3), 1, 2), 1, 2), 40, 0).result
    assert (result.places, result.scores) == ((1, 2), (42, 4))


def test_with_equal_games_the_lower_total_wins():
    assert game(game(table(2, games=2), 10, 30), 5, 0).result.places == (1, 2)


def test_those_still_level_play_one_more_game_for_princesses_but_not_for_their_totals():
    match = game(game(table(games=2), 0, 10, 20), 10, 0, 20)
    assert (match.is_level, match.result, match.due) == (True, None, (0, 1))
    result = game(game(match, 5, 5, None), 30, 25, None).result
    assert (result.places, result.scores, result.tallies["princesses"]) == ((2, 1, 3), (10, 10, 40), (0, 2, -2))


def test_only_a_player_who_is_level_can_be_named_the_winner():
    match = game(game(table(games=2), 0, 10, 20), 10, 0, 20)
    with refused("not_among_level"):
        match.decided_for(2)
    result = match.decided_for(1)
    assert (result.places, result.ending, result.tallies["princesses"]) == ((2, 1, 3), Ending.DECISION, (1, 1, -2))


def test_time_called_before_a_replay_is_a_draw_unless_the_match_needs_a_winner():
    result = game(table(), 7, 7, 9).stop_now().result
    assert (result.places, result.ending, result.tallies["princesses"]) == ((1, 1, 3), Ending.TIME, (0, 0, 0))
    assert game(table(needs_winner=True), 7, 7, 9).stop_now().due == (0, 1)


def test_an_absent_player_comes_last_with_the_worst_score_and_stakes_nothing():
    result = game(table().without([0]), None, 40, 39).result
    assert (result.places, result.scores, result.tallies["princesses"]) == ((3, 2, 1), (40, 40, 39), (0, -1, 1))


def test_leaving_before_a_replay_gives_up_the_game():
    result = game(table(), 7, 7, 9).without([0]).result
    assert (result.places, result.tallies["princesses"]) == ((3, 1, 2), (-1, 2, -1))


@pytest.mark.parametrize(
    ("kind", "play", "code"),
    [
        ("scores", {"score": 41}, "impossible_score"),
        ("scores", {"score": -1}, "not_in_range"),
        ("scores", {"score": 1, "hypr": True}, "not_an_option"),
        ("cards", {"face_down": [5, 6]}, "five_face_down"),
        ("cards", {"face_down": [6, 6]}, "not_athletes"),
        ("cards", {"face_down": 6}, "not_athletes"),
        ("rows", {"row": [1] * 9}, "athletes_missing"),
        ("rows", 7, "not_an_object"),
    ],
)
def test_an_impossible_play_is_refused(kind, play, code):
    with refused(code):
        table(2).record(kind, {"plays": [play, play]})


@pytest.mark.parametrize(
    ("games", "scores", "places", "code"),
    [
        (1, (4, 4, 9), None, "tie_is_replayed"),
        (1, (4, 4, 9), (1, 1, 3), "one_winner"),
        (1, (4, 4, 9), (2, 3, 1), "places_contradict_scores"),
        (1, (4, 41, 9), None, "impossible_score"),
        (3, (4, 50, 9), None, "most_games_wins"),
        (3, (4, 121, 9), (1, 3, 2), "impossible_score"),
    ],
)
def test_totals_need_places_that_name_one_possible_winner(games, scores, places, code):
    with refused(code):
        table(games=games).with_totals(scores, places)


def test_totals_count_princesses_only_for_a_single_game():
    assert table().with_totals((4, 4, 9), (2, 1, 3)).result.tallies["princesses"] == (-1, 2, -1)
    assert table(games=3).with_totals((50, 4, 9), (1, 2, 3)).result.tallies["princesses"] == (0, 0, 0)


@pytest.mark.parametrize("seats", GAME.seats)
def test_princesses_only_change_hands_and_every_game_has_one_winner(seats):
    random = Random(seats)
    for _ in range(40):
        match = table(seats, games=random.randint(1, 4))
        while not match.result:
            match = match.record(*GAME.random_entry(match, random))
            assert sum(match.princesses) == 0
        assert sum(match.wins) == match.rules.games
        assert match.wins[match.result.winner] == max(match.wins)
