import json

import pytest

from scoring.verdicts import verdict
from tests.events import entry_url, envelope, make_event, match_of, standing, write

ROW = "294713685"


@pytest.fixture
def table(owner):
    def table(**rules):
        stage = {"format": "tables", "rounds": 1}
        return match_of(make_event(["Aoi", "Ren", "Yui"], stage, game="ikki", owner=owner, rules=rules, slug="cup"))

    return table


@pytest.fixture
def send(desk):
    def send(match, kind, replaces=None, **fields):
        response = desk.post(entry_url(match, kind, replaces), envelope(match) | fields)
        match.sheet.refresh_from_db()
        return response

    return send


def test_a_tie_asks_the_tied_players_alone_for_a_replay(table, send, desk):
    match = table()
    page = desk.get(send(match, "scores", score_0="７", score_1=30, score_2=7, hyper_1="on").url)
    assert list(page.context["forms"][0].fields) == ["score_0", "score_2"]
    send(match, "scores", score_0=12, score_2=3)
    assert (match.sheet.places, match.sheet.tallies) == ([2, 3, 1], {"princesses": [-1, -2, 3]})


def test_an_impossible_score_is_refused_beside_its_field_and_nothing_typed_is_lost(table, send):
    response = send(table(), "scores", score_0=12, score_1=43, score_2=7)
    assert list(response.context["form"].errors) == ["score_1"]
    assert (response.status_code, "43 is impossible" in response.text, 'value="12"' in response.text) == (
        422,
        True,
        True,
    )


def test_cards_are_added_up_and_a_skipped_player_does_not_score_nothing(table, send):
    match, cards = table(), {"face_down_0": [9, 8], "face_down_1": [1]}
    assert "Tap the cards" in send(match, "cards", **cards).text
    assert "not both" in send(match, "cards", **cards, face_down_2=[0, 1]).text
    send(match, "cards", **cards, face_down_2=[0])
    assert match.sheet.scores == [17, 1, 0]


def test_rows_are_played_by_the_engine_and_shown_to_the_public(table, send, client):
    match = table()
    rows = {"row_0": ROW, "row_1": "２９４ ７１３ ６８５", "row_2": ",".join(ROW)}
    send(match, "rows", **rows, side_0="right", side_1="right", side_2="left", hyper_1="on", hyper_2="on")
    assert match.sheet.scores == [39, 20, 28]
    page = client.get(f"/t/cup/matches/{match.pk}/").text
    assert (page.count('class="run '), page.count("Hyper used"), ">2,6<" in page) == (3, 1, True)


@pytest.mark.parametrize(
    ("row", "cause"), [("29471368", "nine cards"), ("29471368x", "nine"), ("294713688", "Missing: 5")]
)
def test_a_row_that_is_not_one_of_each_is_refused(table, send, row, cause):
    form = send(table(), "rows", row_0=row, side_0="right").context["form"]
    assert cause in form.errors["row_0"][0]


def test_a_game_is_corrected_from_what_was_entered_and_a_replay_that_is_no_longer_due_stops_counting(table, send, desk):
    match = table(games=2)
    send(match, "cards", face_down_0=[0], face_down_1=[0], face_down_2=[3], hyper_2="on")
    send(match, "scores", score_0=12, score_1=3)
    form = desk.get(entry_url(match, "cards", 1)).context["form"]
    assert (form["face_down_0"].value(), form["hyper_2"].value()) == ([0], True)
    page = desk.get(send(match, "scores", replaces=1, score_0=0, score_1=1, score_2=3).url).text
    assert (match.sheet.scores, "Not counted." in page) == ([0, 1, 3], True)


def test_where_the_hyper_card_is_forbidden_it_is_not_offered(table, desk):
    assert "hyper" not in desk.get(entry_url(table(hyper_card="forbidden"), "rows")).text


def test_final_scores_ask_who_won_only_when_they_cannot_tell(table, send):
    match, tied = table(), {"score_0": 4, "score_1": 4, "score_2": 9}
    assert "Choose who won the replay" in send(match, "totals", **tied).text
    assert "do not agree" in send(match, "totals", **tied, winner=2).text
    send(match, "totals", **tied, winner=1)
    assert match.sheet.places == [2, 1, 3]


def test_the_others_play_on_when_one_is_absent(table, send):
    match = table()
    send(match, "forfeit", absent=[1])
    send(match, "scores", score_0=20, score_2=10)
    assert (match.sheet.places, match.sheet.scores) == ([2, 3, 1], [20, 40, 10])


def test_the_organiser_decides_only_among_those_who_are_level(table, send):
    match = table(games=2)
    for scores in ((0, 10, 20), (10, 0, 20)):
        write(match, "scores", plays=[{"score": score} for score in scores])
    assert send(match, "decision", winner=2, reason="Lots").status_code == 422
    send(match, "decision", winner=1, reason="Lots")
    assert (match.sheet.places, match.sheet.tallies) == ([2, 1, 3], {"princesses": [1, 1, -2]})


def test_standings_know_that_low_is_good_and_show_princesses(table, client):
    match = table()
    write(match, "scores", plays=[{"score": 30}, {"score": 2}, {"score": 10, "hyper": True}])
    found = standing(match.group.stage.tournament)
    rows = [(found.players[row.player].name, row.difference, row.values["princesses"]) for row in found.table.rows]
    assert rows == [("Ren", 18, 3), ("Yui", 6, -2), ("Aoi", -24, -1)]
    assert "princesses" in client.get("/t/cup/").text.lower()


def test_validate_words_a_wrong_claim():
    record = {"game": "ikki", "row": list(map(int, ROW)), "hyper": True, "points": 39}
    assert verdict(json.dumps(record), {}) == {"valid": False, "error": "The row scores 20, not 39."}
