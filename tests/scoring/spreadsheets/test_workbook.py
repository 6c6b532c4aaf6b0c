import datetime

import pytest

from scoring.spreadsheets import read_results
from scoring.spreadsheets.limits import MAX_STYLE_ELEMENTS, MAX_UNPACKED_BYTES, MAX_XML_ELEMENTS
from tests.scoring.spreadsheets.samples import PLAIN_ROWS, edited, matches, notices, refusal, xlsx

HEADINGS = PLAIN_ROWS[0]
PLAIN = xlsx(results=PLAIN_ROWS)
A_BEAT_B = [("", "", ("A", "B"), (43, 3))]
MARCH_4 = datetime.date(2002, 3, 4)


def test_the_first_visible_worksheet_with_results_is_read_and_the_others_are_named():
    book = xlsx(hidden=PLAIN_ROWS, notes=[["Hello"]], blank=[], black=PLAIN_ROWS, silver=[HEADINGS, ["C", "D", 1, 0]])
    assert matches(book) == A_BEAT_B
    assert notices(book) == ["Only the worksheet “black” was read, and not: notes, silver."]
    assert read_results(book).sheet.worksheets == ("notes", "black", "silver")
    assert matches(book, worksheet="silver")[0][2] == ("C", "D")


def test_an_unknown_worksheet_is_refused_with_the_names_there_are():
    assert refusal(PLAIN, worksheet="x") == "There is no worksheet called “x”. The workbook has: results."


@pytest.mark.parametrize(("row", "column"), [(["A", "B", MARCH_4, 0], "score1"), (["A", MARCH_4, 1, 0], "player2")])
def test_a_cell_that_excel_turned_into_a_date_is_refused(row, column):
    assert refusal(xlsx(results=[HEADINGS, [], row])).startswith(f"Row 3: {column} has become a date, “2002-03-04”")


def test_a_round_may_be_a_date():
    assert matches(xlsx(results=[["round", *HEADINGS], [MARCH_4, "A", "B", 1, 0]]))[0][1] == "2002-03-04"


def test_a_formula_gives_its_saved_value():
    assert matches(edited(PLAIN, b"<v>43</v>", b"<f>40+3</f><v>43.00000000000001</v>")) == A_BEAT_B


def test_formulas_with_no_saved_value_are_not_taken_for_an_unplayed_match():
    assert refusal(xlsx(results=[HEADINGS, ["A", "B", "=1+1", "=2"]])).startswith("Row 2: score1 is a formula with no")


def test_formulas_that_came_to_nothing_are_an_unplayed_match():
    book = edited(xlsx(results=[HEADINGS, ["A", "B", '=""']]), b'<c r="C2">', b'<c r="C2" t="str">')
    assert matches(book)[0][3] is None


def test_a_wrongly_declared_size_loses_no_rows():
    assert matches(edited(PLAIN, b'ref="A1:D2"', b'ref="A1:A1"')) == A_BEAT_B


@pytest.mark.parametrize(("filler", "count"), [(b" ", MAX_UNPACKED_BYTES), (b"<a/>", MAX_XML_ELEMENTS)])
def test_a_workbook_that_unpacks_past_a_limit_is_refused(filler, count):
    assert "too much data" in refusal(edited(PLAIN, b"<sheetData>", filler * count + b"<sheetData>"))


def test_a_workbook_with_too_many_styles_is_refused():
    styles = b"<xf/>" * MAX_STYLE_ELEMENTS + b"</cellXfs>"
    assert "too much data or formatting" in refusal(edited(PLAIN, b"</cellXfs>", styles, part="xl/styles.xml"))


def test_a_row_far_beyond_the_limit_is_refused():
    assert "more than 50000 rows" in refusal(edited(PLAIN, b'<row r="2"', b'<row r="9999999999"'))


@pytest.mark.parametrize(
    "data",
    [
        PLAIN[:-100],
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        edited(PLAIN, b"</sheetData>", b""),
        edited(PLAIN, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    ],
    ids=["cut short", "xls", "broken XML", "XML entities"],
)
def test_what_is_not_a_sound_workbook_is_refused(data):
    assert refusal(data).startswith("This is not a readable xlsx workbook")
