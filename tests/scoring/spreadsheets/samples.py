import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from scoring.spreadsheets import Choices, Unreadable, read_results
from scoring.spreadsheets.wording import describe

CHAMPIONSHIP_FILE = Path(__file__).with_name("championship-2002.csv")
CHAMPIONSHIP = CHAMPIONSHIP_FILE.read_text("utf-8")
HEADER = "player1,player2,score1,score2\n"
PLAIN_ROWS = [["player1", "player2", "score1", "score2"], ["A", "B", 43, 3]]


def matches(source, **choices):
    found = read_results(source, Choices(**choices)).matches
    return [(match.group, match.round, match.players, match.scores) for match in found]


def notices(source, **choices):
    return [describe(notice) for notice in read_results(source, Choices(**choices)).notices]


def refusal(source, **choices):
    with pytest.raises(Unreadable) as caught:
        read_results(source, Choices(**choices))
    return describe(caught.value)


def xlsx(**worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(workbook, old, new, part="xl/worksheets/sheet1.xml"):
    """The workbook with a change to the XML of one part."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as before, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after:
        assert old in before.read(part)
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new, 1) if name == part else before.read(name))
    return file.getvalue()
