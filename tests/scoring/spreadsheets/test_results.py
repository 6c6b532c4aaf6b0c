import pytest

from scoring.league import Meeting
from scoring.spreadsheets import Unreadable, read_results
from tests.scoring.spreadsheets.samples import HEADER, matches, notices, refusal

SEATS = "match,player,score,place\n"


def meetings(text, **options):
    return [match.meeting(**options) for match in read_results(text).matches]


def test_a_row_with_no_scores_is_a_match_not_yet_played():
    assert meetings(HEADER + "A,B,,\nC,D\nE,F,0,0") == [None, None, Meeting(("E", "F"), (0, 0), (1, 1))]


def test_a_row_for_each_seat_makes_larger_tables():
    text = SEATS + "1,A,20\n2,D,1\n1,B,5\n1.0,C,20\n2,E,2"
    assert meetings(text) == [Meeting(("A", "B", "C"), (20, 5, 20), (1, 3, 1)), Meeting(("D", "E"), (1, 2), (2, 1))]
    assert meetings(text, low_wins=True)[0].places == (2, 1, 2)


def test_table_numbers_start_again_in_each_round():
    text = "回戦,卓,選手,得点\n1,1,A,1\n1,1,B,0\n2,1,A,1\n2,1,C,0"
    assert [meeting.players for meeting in meetings(text)] == [("A", "B"), ("A", "C")]


def test_given_places_overrule_the_scores():
    text = "player1,player2,score1,score2,place1,place2\nA,B,0,0,2,1\nC,D,0,0,2,2\nE,,0,,1,"
    assert [meeting.places for meeting in meetings(text)] == [(2, 1), (2, 2), (1,)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A, A ,1,0", "“A” appears twice in one match"),
        ("A,B,1,", "score2 is missing"),
        ("A,B,-3,0", "score1 is -3, but cannot be negative"),
        ("A,B,4.5,0", "score1 must be a plain whole number, not “4.5”"),
        ("A,B,1.000,0", "score1 must be a plain whole number"),
        ("A,B,4²,0", "score1 must be a plain whole number"),
        ("A,B,NaN,0", "score1 must be a plain whole number"),
        ("A,B,3月4日,0", "score1 has become a date"),
        ("A,B,4-Mar,0", "score1 has become a date"),
        ("A,B,1900/1/3,0", "score1 has become a date"),
        ("A,B,46085,0", "score1 is 46085, but must be from 0 to 9999"),
        ("#REF!,B,1,0", "player1 holds the spreadsheet error #REF!"),
        ("Total,,126,93", "player2 is empty"),
        ("A,,3,", "“A” has a score but no opponent"),
        ("A,B,1,234,5", "There are more cells than headings"),
        ('A,"B,1,0\nC,D,1,0', "A quotation mark is not closed"),
        ("A\x1b[31m,B,1,0", r"player1 holds a line break or a control character: “A\x1b[31m”"),
        ("x" * 101 + ",B,1,0", "player1 is longer than 100 characters"),
    ],
)
def test_a_wrong_row_is_refused_with_its_number_and_the_cause(row, cause):
    assert refusal(f"{HEADER}X,Y,1,0\n{row}").startswith(f"Row 3: {cause}")


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        ("1,A,1\n1,B,", "Row 3: score is missing"),
        ("1,A,1\n,B,2", "Row 3: match is empty"),
        ("1,A,1\n11,B,2", "Row 2: “A” has a score but no opponent"),
        ("1,A,1,1\n1,B,2", "Row 3: place is empty"),
        ("1,A,1,1\n1,B,2,3", "Row 3: place is 3, but must be from 1 to 2"),
        ("1,A,1,2\n1,B,2,3\n1,C,2,3", "Row 2: Nobody in this match has place 1"),
        ("\n".join(f"1,{name},0" for name in "ABCDEFG"), "Row 8: This match has more than 6 players"),
        ("1,A", "The file lists no matches"),
    ],
)
def test_a_wrong_table_of_seats_is_refused(rows, sentence):
    assert refusal(SEATS + rows).startswith(sentence)


def test_a_group_named_on_some_rows_only_is_refused():
    assert refusal(f"組,{HEADER}黒,A,B,1,0\n,C,D,1,0").startswith("Row 3: 組 is empty")


def test_a_rest_or_a_footnote_is_left_out_with_a_notice():
    text = HEADER + "A,B,1,0\nC,,,"
    assert len(matches(text)) == 1
    assert notices(text) == ["Row 3: Left out, as it has no score and fewer than two players."]


@pytest.mark.parametrize("text", [HEADER + "A,B,1,0\nB,A,0,1", f"round,{HEADER}1,A,B,1,0\n1,A,B,2,0"])
def test_a_match_entered_twice_is_pointed_out(text):
    assert notices(text) == ["Row 3: This looks like the match in row 2 again. Both were counted."]


def test_a_return_match_is_ordinary():
    assert notices(HEADER + "A,B,1,0\nB,A,1,0") == []


def test_two_spellings_of_a_name_are_pointed_out_once():
    assert notices(HEADER + "山田 太郎,B,1,0\n山田太郎,C,1,0\n山田太郎,D,1,0") == [
        "Row 3: “山田太郎” and “山田 太郎” look alike, but were kept apart."
    ]


@pytest.mark.parametrize("text", ["選手1,得点,選手2,得点\nA,3,B,1", "Player A,Score,Score,Player B\nA,3,1,B"])
def test_two_bare_scores_follow_the_order_of_the_players(text):
    assert meetings(text) == [Meeting(("A", "B"), (3, 1), (1, 2))]


def test_two_bare_scores_are_refused_when_the_second_player_comes_first():
    with pytest.raises(Unreadable, match="missing_columns"):
        read_results("選手2,得点,選手1,得点\nA,3,B,1")


def test_a_file_that_fits_neither_layout_is_told_of_both():
    assert refusal("名前,点数,対戦相手,点数\nA,3,B,1") == (
        "Row 1: These columns are missing: match. "
        "Or, if each row is a whole match, use the headings: player1, score1, player2, score2."
    )


def test_json_is_refused_as_json():
    with pytest.raises(Unreadable, match="json"):
        read_results('[\n  {\n    "stage": 1}]')
