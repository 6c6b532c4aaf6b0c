"""What play cannot produce is refused with its reason, however it comes in."""

import json
from uuid import uuid4

import pytest

from scoring.verdicts import verdict
from tests.events import entry_url, envelope, make_event, match_of, standing, write
from tests.games.moemoe.notation import deck_rows, pile, refused
from tests.tournament.api.script import Script
from tests.tournament.games.test_hand_entries import POINTS, TAPS, WON, post, public_sheet, redraw
from tests.tournament.spreadsheets.pages import ImportPage
from tournament.services import tokens

# 37 cards, which some deck holds.
TOO_LARGE = {"moe": 4, "rain": 1, "glasses": 4, "kansai": 3, "sister": 5, "step_sister": 3, "plain": 7, "man": 1}
TOO_LARGE |= {"sword": 3, "ears": 3, "miko": 3}
AT_MOST_36 = "That takes 37 cards, and a player can capture at most 36 in a hand."
CANNOT_WIN = "With 120 against 0, the winner cannot have won enough games."
ROW = "294713685"


@pytest.fixture
def api(owner):
    return Script(tokens.issue(owner))


@pytest.fixture
def ikki(owner):
    def ikki(seats, **rules):
        stage = {"format": "tables", "rounds": 1} if seats > 2 else {"format": "league"}
        return match_of(make_event("ABCD"[:seats], stage, game="ikki", owner=owner, rules=rules, slug="cup"))

    return ikki


def deal(match, *deals):
    for scores in deals:
        write(match, "scores", plays=[{"score": score} for score in scores])


def test_a_pile_larger_than_a_hand_can_capture_is_refused_every_way(desk, api, match):
    assert AT_MOST_36 in post(desk, match, "pile", winner=0, **TOO_LARGE).text
    assert AT_MOST_36 in str(api.enter(api.match("Aoi", "Ben"), "pile", 422, winner=0, pile=TOO_LARGE))
    assert AT_MOST_36 in desk.get("/t/cup/game/calculator/", TOO_LARGE).text
    assert AT_MOST_36 in verdict(json.dumps({"game": "moemoe", "pile": TOO_LARGE}), {})["error"]
    post(desk, match, "pile", winner=0, **TOO_LARGE | {"man": 0})
    assert match.sheet.scores == [100, 0]


def test_the_whole_deck_is_not_a_pile(desk, with_real_deck, match):
    response = post(desk, match, "pile", winner=0, cards=[row["card"] for row in deck_rows()])
    assert "That takes 48 cards" in response.text


def test_real_cards_that_need_more_captures_than_a_hand_has_are_refused(with_real_deck, match):
    three_of_each = [row["card"] for row in deck_rows() if not row["card"].endswith("4")]
    with refused("too_many_captures", captures=22, most=16):
        write(match, "pile", winner=0, pile=three_of_each)


def test_the_calculator_offers_no_37th_card(desk, event):
    assert desk.get("/t/cup/game/calculator/", pile(**TOO_LARGE | {"man": 0})).context["prospects"] == []


def test_yaku_that_take_more_cards_than_a_hand_can_capture_are_refused(desk, match):
    yaku = ["five_moe", "kansai_glasses", "step_and_blood_sisters", "plain", "sword", "ears", "miko"]
    counts = {"cards_kansai_glasses": 7, "cards_step_and_blood_sisters": 8, "cards_plain": 8}
    assert AT_MOST_36 in post(desk, match, "hand", winner=0, yaku=yaku, **counts).text


@pytest.mark.parametrize(
    ("points", "why"), [(114, "It cannot be more than 112."), (51, "No hand is worth exactly 51.")]
)
def test_points_that_no_pile_is_worth_are_refused(desk, match, points, why):
    assert why in post(desk, match, "points", winner=0, points=points).text


def test_a_match_of_a_fixed_length_has_a_limit_to_its_scores(owner):
    match = match_of(make_event("AB", owner=owner, rules={"dealer_turn": "hand", "dealer_turns": 1}))
    with refused("too_few_hands", hands=1):
        write(match, "so_far", scores=[5, 3], dealer=1, turns_done=[1, 0])
    with refused("too_few_hands", hands=2):
        write(match, "totals", scores=[57, 1])
    write(match, "totals", scores=[112, 0])
    assert match.sheet.places == [1, 2]


@pytest.mark.parametrize("named", [{}, {"dealer": 1}], ids=["dealer implied", "dealer named"])
def test_a_recorded_hand_whose_dealer_is_corrected_away_is_a_problem(client, match, named):
    write(match, "points", winner=1, points=3)
    write(match, "record", **WON.as_data(), **named)
    write(match, "points", replaces=2, winner=0, points=3)
    assert "This hand was recorded with the other player as dealer." in public_sheet(client, match)
    assert match.sheet.scores == [3, 0]
    write(match, "points", replaces=4, winner=1, points=3)
    assert match.sheet.scores == [0, 3 + POINTS]


def test_a_record_that_left_its_dealer_implied_can_be_sent_twice(api, match):
    body = {"version": api.match("Aoi", "Ben")["version"], "entry_id": str(uuid4()), "kind": "record"}
    first, again = (api.post(f"/matches/{match.pk}/entries", **body, data=WON.as_data()) for _ in range(2))
    assert first["scores"] == again["scores"] == [0, POINTS]


def test_a_recording_is_not_given_to_the_other_player_when_the_dealer_changes(desk, match):
    write(match, "dealer", replaces=1, seat=0)
    response = post(desk, match, "recorder", taps=json.dumps(TAPS), dealer=1, hand=1)
    assert (response.status_code, json.loads(response.context["form"].kept_taps)) == (422, TAPS)
    assert f"{match.names[0]} dealt: swap the players" in response.text


def test_a_recording_that_is_already_on_the_sheet_is_not_brought_back(desk, match):
    write(match, "points", winner=1, points=3)
    post(desk, match, "recorder", taps=json.dumps(TAPS))
    write(match, "strike", replaces=2)
    assert redraw(desk, match, TAPS, do="show", hand=2, dealer=1).context["form"].kept_taps == "[]"


def test_an_absent_player_is_last_whatever_score_is_typed_for_them(desk, ikki):
    match = ikki(3)
    write(match, "forfeit", absent=[2])
    post(desk, match, "totals", score_0=12, score_1=20, score_2=0)
    assert (match.sheet.scores, match.sheet.places) == ([12, 20, 40], [1, 2, 3])
    assert match.sheet.tallies == {"princesses": [1, -1, 0]}


def test_an_absent_player_cannot_be_named_the_winner_or_come_second(desk, api, ikki):
    match = ikki(3, games=3)
    write(match, "forfeit", absent=[2])
    response = post(desk, match, "totals", score_0=12, score_1=20, score_2=0, winner=2)
    assert "An absent player comes last" in response.text
    api.result(api.match(), [12, 20, 0], places=[1, 3, 2])
    match.sheet.refresh_from_db()
    assert (match.sheet.scores, match.sheet.places) == ([12, 20, 120], [1, 2, 3])


def test_in_a_walkover_a_player_who_left_earlier_scores_as_badly_as_the_last_to_leave(ikki):
    match = ikki(3)
    write(match, "forfeit", absent=[2])
    write(match, "forfeit", absent=[1])
    assert match.sheet.scores == [0, 40, 40]


def test_a_walkover_at_a_table_cannot_score_more_than_its_games(ikki):
    with refused("impossible_score", most=40):
        write(ikki(3), "forfeit", absent=[1, 2], scores=[0, 41, 40])


def test_princesses_that_were_won_stay_after_a_forfeit(desk, ikki):
    match = ikki(2, games=3)
    deal(match, (10, 12))
    post(desk, match, "forfeit", absent=1)
    assert match.sheet.tallies == {"princesses": [1, -1]}
    assert [each.tallies for each in standing(match.group.stage.tournament).meetings] == [{"princesses": [1, -1]}]


def test_a_hyper_card_that_was_kept_was_staked(desk, ikki):
    match = ikki(2, games=3)
    rows = {"row_0": ROW, "side_0": "right", "row_1": "534697812", "side_1": "left"}
    post(desk, match, "rows", **rows, keeps_hyper_0="on")
    assert (match.sheet.scores, match.sheet.read().state.match.princesses) == ([39, 0], (-2, 2))
    kept = {"row": list(map(int, ROW)), "keeps_hyper": True}
    write(match, "rows", plays=[kept, {"row": [5, 3, 4, 6, 9, 7, 8, 1, 2], "side": "left"}])
    assert match.sheet.read().state.match.princesses == (-4, 4)


def test_a_replayed_row_is_not_played_out_again_when_the_stake_is_corrected(ikki):
    match = ikki(2)
    deal(match, (7, 7))
    write(match, "rows", plays=[{"row": list(map(int, ROW))}, {"row": [3, 8, 1, 6, 5, 2, 9, 4, 7]}])
    write(match, "scores", replaces=1, plays=[{"score": 7, "hyper": True}, {"score": 7}])
    assert match.sheet.read().line(2).problem.code == "same_stakes"


def test_totals_with_which_the_winner_cannot_have_won_are_refused_every_way(desk, api, ikki):
    match = ikki(2, games=3)
    response = desk.post(entry_url(match, "totals"), envelope(match) | {"score_0": 120, "score_1": 0, "winner": 0})
    assert CANNOT_WIN in response.text
    assert CANNOT_WIN in str(api.result(api.match(), [120, 0], 422, places=[1, 2]))
    rows = "match,player,score,place\n1,A,120,1\n1,B,0,2"
    assert CANNOT_WIN in ImportPage(desk, match.group.stage.tournament, "results", rows).text
    api.result(api.match(), [120, 80], places=[1, 2])


def test_the_list_of_matches_shows_games_won_before_the_totals(client, ikki):
    deal(ikki(2, games=3), (10, 12), (10, 12), (40, 0))
    page = client.get("/t/cup/matches/").text
    assert page.index("2 won") < page.index("(60)") < page.index("1 won") < page.index("(24)")
