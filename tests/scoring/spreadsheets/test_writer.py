import io

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scoring.spreadsheets import Column, Shape, csv_file, csv_text, read_sheet, xlsx_file

names = st.text("aあ髙1 '\"=+-@＝,;\t\r\n", min_size=1).filter(lambda name: name == name.strip())


@pytest.mark.parametrize("name", ["=1+1", "+81", "-x-", "@taro", "＝1", "\t=1"])
def test_what_could_run_as_a_formula_stays_text(name):
    assert csv_text([[name, -28, 4.5, None]]) == f"'{name},-28,4.5,\r\n"


def test_a_file_starts_with_the_mark_that_japanese_excel_needs():
    assert csv_file([["髙橋①"]]) == b"\xef\xbb\xbf" + "髙橋①\r\n".encode()


@settings(derandomize=True, deadline=None)
@given(st.lists(names, min_size=1), st.sampled_from([[], ["note"]]))
@example(["1\t1", "a,b", "a;b"], [])
@example(["a"] * 8000 + ["past\tthe sample"], [])
@example(["name;name", "#N/A", "'#REF!"], [])
def test_what_we_write_reads_back_unchanged(written, more):
    file = csv_file([name, *more] for name in ["name", *written])
    assert [record.text("name") for record in read_sheet(file, [Shape((Column("name"),))]).records] == written


def test_a_workbook_holds_names_as_text_and_scores_as_numbers():
    file = xlsx_file("results", [["name", "score"], ["=1+1", 43], ["007", None], ["bell\a", 4.5]])
    sheet = openpyxl.load_workbook(io.BytesIO(file))["results"]
    assert list(sheet.values)[1:] == [("=1+1", 43), ("007", None), ("bell\ufffd", 4.5)]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(names.filter(str.isprintable), min_size=1))
@example(["=1+1", "'=1+1", "#N/A", "3-1", "髙橋①"])
def test_a_workbook_that_we_write_reads_back_unchanged(written):
    file = xlsx_file("players", [[name] for name in ["name", *written]])
    assert [record.text("name") for record in read_sheet(file, [Shape((Column("name"),))]).records] == written


def test_a_workbook_keeps_markup_spaces_zeros_and_gaps_under_a_frozen_heading():
    rows = [["a", "b", "c"], ["</t>&amp;", 0, " x\n"], ["", -2.5, "0"]]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_file("results", rows))).active
    assert list(sheet.values) == [("a", "b", "c"), ("</t>&amp;", 0, " x\n"), (None, -2.5, "0")]
    assert [cell.number_format for cell in sheet[2]] == ["@", "General", "@"]
    assert (sheet.freeze_panes, sheet.column_dimensions["A"].width) == ("A2", 11)
