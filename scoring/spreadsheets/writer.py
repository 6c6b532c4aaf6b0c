"""CSV that a spreadsheet shows as text and the reader takes back unchanged."""

import csv
import io
import re
from collections.abc import Iterable

Cell = str | int | float | None

# An apostrophe keeps a formula from running. Text that already starts with some gets one more, so that the reader
# can always take exactly one off.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def csv_text(rows: Iterable[Iterable[Cell]], *, line_end: str = "\r\n") -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator=line_end).writerows([_guarded(cell) for cell in row] for row in rows)
    return output.getvalue()


def csv_file(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With a BOM, without which Japanese Excel takes UTF-8 for CP932."""
    return csv_text(rows).encode("utf-8-sig")


def unguarded(text: str) -> str:
    return text.removeprefix("'") if FORMULA.match(text) else text


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell
