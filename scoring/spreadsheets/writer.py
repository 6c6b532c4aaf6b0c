"""CSV and xlsx that a spreadsheet shows as text and the reader takes back unchanged."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, partial
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

Cell = str | int | float | None

SPREADSHEET_ERRORS = ("#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!")
# An apostrophe keeps a formula from running, and text from passing for an error. Text that already starts with some
# gets one more, so that the reader can always take exactly one off.
NEEDS_GUARD = re.compile(rf"'*(\s*[=+\-@＝＋－＠]|({'|'.join(map(re.escape, SPREADSHEET_ERRORS))})$)")
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NO_CELLS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")
WIDEST_COLUMN = 50
# Excel's limit, in characters.
LONGEST_CELL = 32_767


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
    as_text = openpyxl.cell.WriteOnlyCell(sheet)
    as_text.number_format = "@"  # Or editing a cell would turn it into a formula, a number or a date.
    letters = [openpyxl.utils.get_column_letter(n) for n in range(1, max(map(len, rows), default=0) + 1)]
    cells = _rows_xml(rows, letters, as_text.style_id)
    book.save(blank := io.BytesIO())
    return _filled_in(blank, cells)


def _rows_xml(rows: Sequence[Sequence[Cell]], letters: Sequence[str], text_style: int) -> str:
    """What openpyxl would write, in a tenth of its time."""
    contents = cache(partial(_cell_xml, text_style))
    parts = []
    for number, row in enumerate(rows, 1):
        filled = [(letter, cell) for letter, cell in zip(letters, row, strict=False) if cell not in (None, "")]
        cells = "".join([f'<c r="{letter}{number}" {contents(cell)}</c>' for letter, cell in filled])
        parts.append(f'<row r="{number}">{cells}</row>')
    return "".join(parts)


def _cell_xml(text_style: int, cell: str | float) -> str:
    """A workbook can say that a cell is text, so only what the reader would mistake needs an apostrophe."""
    if not isinstance(cell, str):
        return f't="n"><v>{cell:.16g}</v>'
    text = NOT_XML.sub("\ufffd", str(_guarded(cell)) if cell[0] in "'#" else cell)[:LONGEST_CELL]
    return f's="{text_style}" t="inlineStr"><is><t xml:space="preserve">{escape(text, quote=False)}</t></is>'


def _filled_in(blank: io.BytesIO, cells: str) -> bytes:
    file = io.BytesIO()
    with ZipFile(blank) as parts, ZipFile(file, "w", ZIP_DEFLATED) as book:
        for name in parts.namelist():
            content = parts.read(name)
            if name.startswith("xl/worksheets/"):
                before, after = NO_CELLS.split(content)
                content = b"%b<sheetData>%b</sheetData>%b" % (before, cells.encode(), after)
            book.writestr(name, content)
    return file.getvalue()


def unguarded(text: str) -> str:
    return text.removeprefix("'") if NEEDS_GUARD.match(text) else text


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and NEEDS_GUARD.match(cell) else cell


def display_width(text: str) -> int:
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)
