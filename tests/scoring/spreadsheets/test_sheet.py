import pytest

from scoring.spreadsheets import Choices, Column, Shape, read_grids, read_sheet
from scoring.spreadsheets.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS
from tests.scoring.spreadsheets.samples import HEADER, matches, refusal

PLAYERS = Shape((Column("name", ("名前", "player")), Column("note", ("メモ",), required=False)))
IN_ORDER = {"player1": 0, "player2": 1, "score1": 2, "score2": 3}


def names(source, **choices):
    return [record.name("name") for record in read_sheet(source, [PLAYERS], Choices(**choices)).records]


def test_the_guesses_are_reported():
    sheet = read_sheet("参加者一覧\nメモ;名前\n眼鏡;及川".encode("cp932"), [PLAYERS])
    assert sheet.choices == Choices("cp932", ";", None, 2, {"name": 1, "note": 0})
    assert sheet.headings == ("メモ", "名前")


def test_a_single_column_keeps_the_commas_in_its_names():
    assert names("name\nSmith, John\na;b") == ["Smith, John", "a;b"]


def test_a_separator_after_a_single_column_is_no_part_of_its_names():
    assert names("name,\nRenée,\nBen,") == ["Renée", "Ben"]


def test_the_better_alias_wins():
    assert names("player,name\n1,A") == ["A"]


def test_columns_can_be_chosen_by_hand():
    assert matches("East;West;E;W\nA;B;1;0", columns=IN_ORDER) == [("", "", ("A", "B"), (1, 0))]


def test_a_file_can_be_said_to_have_no_header():
    assert names("A\nB", header_row=0, columns={"name": 0}) == ["A", "B"]


def test_a_file_with_unknown_headings_can_still_be_previewed():
    assert read_grids("East;West\n\nA;B")[0].rows == {1: ["East", "West"], 3: ["A", "B"]}


@pytest.mark.parametrize(
    ("text", "choices", "sentence"),
    [
        (" \n", {}, "The file is empty"),
        (HEADER, {}, "There is nothing below the headings"),
        ("A,B,1,0", {}, "No row of headings was found. Add one above the data, with: player1, score1, player2, score2"),
        ("Cup\nplayer1,player2,score1\nA,B,1", {}, "Row 2: These columns are missing: score2"),
        ("score1," + HEADER, {}, "Row 1: More than one column is headed “score1”"),
        (HEADER, {"columns": {**IN_ORDER, "score2": 2}}, "The same column is chosen for two things"),
        (HEADER, {"columns": {"player1": 0, "player2": 1, "score1": 2}}, "Row 1: These columns are missing: score2"),
        (HEADER, {"delimiter": "::"}, "Cells must be separated by"),
    ],
)
def test_a_file_without_a_usable_table_is_refused(text, choices, sentence):
    assert refusal(text, **choices).startswith(sentence)


def test_a_file_past_the_size_limit_is_refused():
    assert refusal(b"x" * (MAX_BYTES + 1)) == "The file is larger than 5 MB."


@pytest.mark.parametrize(("line", "count"), [("A,B\n", MAX_ROWS + 1), ("," * 999 + "\n", MAX_CELLS // 1000)])
def test_too_many_rows_or_cells_are_refused(line, count):
    assert refusal(HEADER + line * count).startswith("The file has more than 50000 rows")
