from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection

from scoring.models import Entry
from tests.events import KNOCKOUT, LEAGUE, match_of, write
from tests.tournament.api.script import Script, stamped
from tournament.models import Tournament
from tournament.services import swiss, tokens
from tournament.services.writing import Author


@pytest.fixture
def match(api):
    api.create("AB", LEAGUE | {"rules": {"glasses_rule": "family", "dealer_turns": 1}})
    return api.match()


def test_a_repeat_changes_nothing_although_its_version_is_old(api, match):
    first, second = str(uuid4()), str(uuid4())
    saved = api.result(match, [43, 3], entry_id=first)
    corrected = api.result(saved, [3, 43], entry_id=second)
    revision = api.get()["revision"]
    assert api.result(saved, [3, 43], entry_id=second) == api.result(match, [43, 3], entry_id=first) == corrected
    assert (api.get()["revision"], api.get()["champion"]) == (revision, "B")
    assert [entry["text"] for entry in corrected["entries"]] == ["Final score: 3-43"]


def test_whoever_writes_first_stands(api, match):
    entry_id = str(uuid4())
    api.result(match, [43, 3], entry_id=entry_id)
    api.result(match, [1, 2], expect=409)
    api.result(match, [1, 2], expect=409, entry_id=entry_id)
    assert api.match()["scores"] == [43, 3]


@pytest.mark.django_db(transaction=True)
def test_the_same_result_sent_four_times_at_once_is_written_once(owner, api, match):
    token, entry_id = tokens.issue(owner), str(uuid4())

    def send(_):
        try:
            return Script(token).result(match, [43, 3], entry_id=entry_id)["scores"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, range(4))) == [[43, 3]] * 4
    assert Entry.objects.count() == 1


@pytest.mark.parametrize("scores", [[1], [1, 2, 3], [-1, 2], [10_000, 2], ["1", 2], [True, 2], [1.5, 2], None])
def test_scores_that_cannot_be_are_refused_by_name(api, match, scores):
    assert "scores" in api.result(match, scores, expect=422)["detail"]
    assert api.match() == match


def test_a_level_knockout_match_needs_places(api):
    api.create("AB", KNOCKOUT)
    assert "places" in api.result(api.match(), [5, 5], expect=422)["detail"]
    api.result(api.match(), [6, 5], expect=422, places=[2, 1])
    assert api.result(api.match(), [5, 5], places=[2, 1])["ending"] == "decision"
    assert api.get()["champion"] == "B"


def test_at_an_ikki_table_low_wins_a_tie_needs_places_and_41_is_impossible(api):
    api.create("ABC", {"format": "tables", "rounds": 1}, game="ikki")
    assert "41 is impossible" in api.result(api.match(), [41, 3, 9], expect=422)["detail"]
    assert "places" in api.result(api.match(), [3, 3, 9], expect=422)["detail"]
    api.result(api.match(), [3, 3, 9], places=[2, 1, 3])
    rows = [(row["player"], row["points"], row["difference"], row["princesses"]) for row in api.get("/standings")]
    assert rows == [("B", 3, 3, 2), ("A", 0, 3, -1), ("C", 0, -6, -1)]


def test_a_match_cannot_be_scored_before_its_players_are_known(api):
    api.create(4, KNOCKOUT)
    final = api.match(None)
    assert (final["status"], final["players"], final["scores"]) == ("waiting", [None, None], None)
    api.result(final, [1, 0], expect=409)


@pytest.mark.parametrize(("downstream", "final"), [("keep", ["A", "B"]), ("replay", ["D", "B"])])
def test_a_correction_behind_a_match_that_has_begun_needs_keep_or_replay(api, downstream, final):
    api.create("ABCD", KNOCKOUT)
    semi_final = api.play(A=5, D=1)
    api.play(B=5, C=1)
    api.play(A=9, B=1)
    assert api.result(semi_final, [1, 5], expect=409)["begun"] == ["Final: A – B"]
    api.result(semi_final, [1, 5], downstream=downstream)
    assert [match["players"] for match in api.get("/matches")][2:] == [final]


def test_hands_are_scored_corrected_struck_out_and_undone(api, match):
    match = api.enter(match, "dealer", seat=0)
    match = api.enter(match, "hand", winner=0, yaku={"glasses": 6, "sword": 3})
    assert (match["status"], match["scores"]) == ("playing", [14, 0])
    match = api.enter(match, "points", replaces=2, winner=0, points=4)
    match = api.enter(api.enter(match, "hand", winner=None), "hand", winner=None)
    assert (match["status"], match["scores"]) == ("finished", [4, 0])
    match = api.undo(match)
    assert match["status"] == "playing"
    assert api.enter(match, "strike", replaces=3)["scores"] == [0, 0]


def test_totals_go_over_hands_only_when_asked_and_undo_brings_the_hands_back(api, match):
    match = api.enter(api.enter(match, "dealer", seat=0), "points", winner=0, points=4)
    assert "replace_hands" in api.result(match, [9, 1], expect=409)["detail"]
    match = api.result(api.result(match, [9, 1], replace_hands=True), [9, 2])
    assert api.undo(api.undo(match))["scores"] == [4, 0]


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        ("rows", {}, "no “rows” entry"),
        ("totals", {"scores": [1, 0]}, "/result"),
        ("hand", {"winner": 2, "yaku": {"ears": 3}}, "winner"),
        ("dealer", {"seat": 1, "reason": ["x"]}, "reason"),
        ("decision", {"winner": 0}, "reason"),
        ("forfeit", {"absent": [0], "automatic": True}, "automatic"),
        ("forfeit", {"absent": [0], "replaces": 1}, "its own sort"),
        ("strike", {"replaces": 7}, "corrected or undone"),
    ],
)
def test_an_entry_that_no_referee_could_write_is_refused(api, match, kind, data, cause):
    assert cause in api.enter(api.enter(match, "dealer", seat=0), kind, 422, **data)["detail"]


def test_a_reported_result_shows_as_playing_until_it_is_confirmed(api, match):
    write(match_of(Tournament.objects.get()), "totals", Author("A", is_player=True), scores=[5, 1])
    reported = api.get(f"/matches/{match['id']}")
    assert (reported["status"], reported["awaits_confirmation"]) == ("playing", True)
    api.post(f"/matches/{match['id']}/confirm", 409, version=match["version"])
    assert api.post(f"/matches/{match['id']}/confirm", version=reported["version"])["status"] == "finished"


def test_a_proposed_round_is_neither_listed_nor_readable(api):
    api.create(4, {"format": "swiss", "rounds": 2})
    for match in api.ready():
        api.result(match, [2, 1])
    stage = Tournament.objects.get().stages.get()
    swiss.pair_round(stage, Author("owner"), publish=False)
    assert {match["round"] for match in api.get("/matches")} == {1}
    api.get(f"/matches/{swiss.latest_round(stage)[0].pk}", expect=404)


def test_a_match_cannot_be_reached_through_another_event(api, outsider, match):
    outsider.create("XY", LEAGUE, slug="other")
    outsider.send("PUT", f"/other/matches/{match['id']}/result", stamped(match, scores=[1, 0]), expect=404)
    assert api.get(f"/matches/{match['id']}")["entries"] == []
