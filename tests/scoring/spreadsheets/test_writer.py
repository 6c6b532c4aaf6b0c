import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scoring.spreadsheets import Column, Shape, csv_file, csv_text, read_sheet

names = st.text("aあ髙1 '\"=+-@＝,;\t\r\n", min_size=1).filter(lambda name: name == name.strip())


@pytest.mark.parametrize("name", ["=1+1", "+81", "-x-", "@taro", "＝1", "\t=1"])
def test_what_could_run_as_a_formula_stays_text(name):
    assert csv_text([[name, -28, 4.5, None]]) == f"'{name},-28,4.5,\r\n"


def test_a_file_starts_with_the_mark_that_japanese_excel_needs():
    assert csv_file([["髙橋①"]]) == b"\xef\xbb\xbf" + "髙橋①\r\n".encode()


@settings(derandomize=True, deadline=None)
@given(st.lists(names, min_size=1), st.sampled_from([[], ["note"]]))
@example(["1\t1", "a,b", "a;b"], [])
def test_what_we_write_reads_back_unchanged(written, more):
    file = csv_file([name, *more] for name in ["name", *written])
    assert [record.text("name") for record in read_sheet(file, [Shape((Column("name"),))]).records] == written
