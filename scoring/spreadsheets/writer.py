"""CSV and xlsx that a spreadsheet shows as text and the reader takes back unchanged."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

Cell = str | int | float | None

SPREADSHEET_ERRORS = ("#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!")
# An apostrophe keeps a formula from running, and text from passing for an error. Text that already starts with some
# gets one more, so that the reader can always take exactly one off.
NEEDS_GUARD = re.compile(rf"'*(\s*[=+\-@＝＋－＠]|({'|'.join(map(re.escape, SPREADSHEET_ERRORS))})$)")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
WIDEST_COLUMN = 50


def csv_text(rows: Iterable[Iterable[Cell]], *, line_end: str = "\r\n") -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator=line_end).writerows([_guarded(cell) for cell in row] for row in rows)
    return output.getvalue()


def csv_file(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With a BOM, without which Japanese Excel takes UTF-8 for CP932."""
    return csv_text(rows).encode("utf-8-sig")


def xlsx_file(title: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    """One worksheet, whose first row is the headings."""
    import openpyxl  # type: ignore[import-untyped, unused-ignore]  # Slow to import, and most runs never need it.

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), 1):
        widest = max(display_width(str(cell)) for cell in set(column))
        sheet.column_dimensions[openpyxl.utils.get_column_letter(number)].width = min(widest + 2, WIDEST_COLUMN)
    for row in rows:
        sheet.append([_as_text(openpyxl.cell.WriteOnlyCell(sheet), c) if c and isinstance(c, str) else c for c in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _as_text(cell: Any, text: str) -> Any:
    """A workbook can say that a cell is text, so only what the reader would mistake needs an apostrophe."""
    cell.value = NOT_XML.sub("\ufffd", str(_guarded(text)) if text[0] in "'#" else text)
    cell.data_type = "s"
    cell.number_format = "@"  # Or editing the cell would turn it into a formula, a number or a date.
    return cell


def unguarded(text: str) -> str:
    return text.removeprefix("'") if NEEDS_GUARD.match(text) else text


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and NEEDS_GUARD.match(cell) else cell


def display_width(text: str) -> int:
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)
