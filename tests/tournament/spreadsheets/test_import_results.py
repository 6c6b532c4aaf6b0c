import pytest

from tests.events import KNOCKOUT, LEAGUE, champion, make_event, match_of, play, ranks, write
from tests.scoring.spreadsheets.samples import CHAMPIONSHIP, HEADER
from tests.tournament.spreadsheets.pages import ImportPage
from tournament.models import Match
from tournament.services import example


@pytest.fixture
def event(owner):
    return make_event("ABC", owner=owner)


def scores(event, *names, stage=None):
    match = match_of(event, *names, stage=stage)
    return [match.sheet.scores[match.names.index(name)] for name in names] if match.sheet.scores else None


def test_the_2002_results_give_the_2002_tables_and_importing_twice_adds_nothing(desk, drawn_2002):
    page = ImportPage(desk, drawn_2002, "results", CHAMPIONSHIP.encode("cp932"))
    assert page.verdicts == {"new": 8}
    assert not drawn_2002.is_begun()
    page.confirm()
    assert ranks(drawn_2002) == [(1, "河上小鉄"), (2, "及川"), (3, "もきー"), (4, "緋山")]
    assert ImportPage(desk, drawn_2002, "results", CHAMPIONSHIP).verdicts == {"same": 8}


def test_one_file_carries_a_knockout_to_its_champion_in_any_order(desk, owner):
    event = make_event("ABCD", KNOCKOUT, owner=owner)
    ImportPage(desk, event, "results", HEADER + "C,A,9,8\nD,A,0,5\nB,C,1,2").confirm()
    assert champion(event) == "C"


def test_a_pair_that_meets_again_in_the_final_gets_both_results(desk, owner):
    event = make_event("ABC", LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner)
    text = HEADER + "A,B,5,0\nA,C,5,0\nB,C,5,0\nA,B,1,7"
    ImportPage(desk, event, "results", text).confirm()
    assert (scores(event, "A", "B", stage=1), champion(event)) == ([5, 0], "B")
    assert ImportPage(desk, event, "results", text).verdicts == {"same": 4}


def test_a_row_that_could_be_either_of_two_matches_must_say_which(desk, owner):
    event = make_event("AB", LEAGUE | {"legs": 2}, owner=owner)
    write(Match.objects.of(event).first(), "totals", scores=[1, 1])
    assert "These players meet more than once." in ImportPage(desk, event, "results", HEADER + "A,B,2,0").text
    ImportPage(desk, event, "results", "round," + HEADER + "2,A,B,2,0").confirm()
    assert (scores(event, "A", "B"), champion(event)) == ([2, 0], "A")


def test_a_repeated_row_is_not_taken_for_the_second_leg(desk, owner):
    event = make_event("AB", LEAGUE | {"legs": 2}, owner=owner)
    page = ImportPage(desk, event, "results", "round," + HEADER + "1,A,B,2,0\n1,A,B,2,0")
    assert "Row 2 is already about this match." in page.text


def test_tables_of_three_come_in_a_row_for_each_seat(desk, owner):
    event = make_event("ABC", {"format": "tables", "seats": 3, "rounds": 1}, game="ikki", owner=owner)
    ImportPage(desk, event, "results", "卓,名前,点数\n1,A,20\n1,B,39\n1,C,7").confirm()
    assert champion(event) == "C"


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ("A,Z,1,0", "No player is called “Z”. Correct the name"),
        ("a,C,1,0", "No player is called “a”, but one is called “A”."),
        ("B,A,1,0", "Row 2 is already about this match."),
        ("C,C,1,0", "Row 3: “C” appears twice in one match"),
        ("A,C,1,", "Row 3: score2 is missing."),
        ("A,C,-1,0", "Row 3: score1 is -1, but cannot be negative."),
        ("A,C,3月1日,0", "Row 3: score1 has become a date"),
    ],
)
def test_one_bad_row_stops_the_whole_file(desk, event, row, sentence):
    page = ImportPage(desk, event, "results", HEADER + "A,B,5,0\n" + row)
    assert sentence in page.text
    assert page.fields.confirm is None
    page.choose(confirm=page.response.context["upload"].fingerprint)
    assert not event.is_begun()


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (HEADER + "A,B,1,0", "No match of A, B is ready."),
        (HEADER + "A,D,4,4", "The scores are level, but this match needs a winner."),
        ("place1,place2," + HEADER + "2,1,A,D,4,0", "The places do not agree with the scores."),
    ],
)
def test_a_result_that_a_bracket_cannot_take_is_refused(desk, owner, text, sentence):
    assert sentence in ImportPage(desk, make_event("ABCD", KNOCKOUT, owner=owner), "results", text).text


def test_a_row_under_the_wrong_group_is_refused(desk, drawn_2002):
    page = ImportPage(desk, drawn_2002, "results", "組," + HEADER + "銀組,及川,もきー,9,1")
    assert "及川, もきー meet in “黒組 · Round" in page.text


@pytest.mark.parametrize(("answer", "expected"), [("keep", [5, 0]), ("replace", [0, 5])])
def test_a_different_result_waits_for_an_answer_and_so_does_the_rest_of_the_file(desk, event, answer, expected):
    play(event, A=5, B=0)
    page = ImportPage(desk, event, "results", HEADER + "B,A,5,0\nA,C,1,0").confirm()
    assert "Keep what is recorded: 0-5 (Finished)" in page.text
    assert (scores(event, "A", "B"), scores(event, "A", "C")) == ([5, 0], None)
    page.confirm(**page.answering(answer))
    assert (scores(event, "A", "B"), scores(event, "A", "C")) == (expected, [1, 0])


def test_an_answer_does_not_cover_what_a_referee_writes_after_the_preview(desk, event):
    play(event, A=5, B=0)
    page = ImportPage(desk, event, "results", HEADER + "A,B,1,0")
    play(event, A=6, B=0)
    assert "Nothing was imported." in page.confirm(**page.answering("replace")).text
    assert scores(event, "A", "B") == [6, 0]


def test_a_hand_by_hand_sheet_is_named_as_such_and_keeps_its_hands(desk, groups_2002):
    example.play_final(groups_2002, hands=4)
    page = ImportPage(desk, groups_2002, "results", HEADER + "すけぞー,河上小鉄,16,9")
    assert "This match was recorded hand by hand." in page.text
    page.confirm(**page.answering("replace"))
    assert champion(groups_2002) == "すけぞー"
    assert match_of(groups_2002, "すけぞー", "河上小鉄").sheet.entries.filter(kind="hand").count() == 4


def test_a_correction_that_unseats_a_finalist_is_shown_before_it_is_saved(desk, groups_2002):
    example.play_final(groups_2002, hands=1)
    page = ImportPage(desk, groups_2002, "results", (HEADER + "すけぞー,かいと,6,7").encode())
    page.confirm(**page.answering("replace"))
    assert "かいと takes the place of すけぞー" in page.text
    assert scores(groups_2002, "すけぞー", "かいと", stage=1) == [7, 6]
    page.choose(downstream="replay")
    assert match_of(groups_2002, "かいと", "河上小鉄").status == "ready"
