"""Rows of cells, before anything is known about what they mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from scoring.spreadsheets.limits import MAX_CELLS, MAX_ROWS
from scoring.spreadsheets.problems import Notice, Unreadable

Rows = dict[int, Sequence[str]]  # By the number that a spreadsheet shows, from 1. Empty rows are left out.


@dataclass(frozen=True)
class Choices:
    """How to read a file. Whatever is None is guessed, and the guess comes back in the same field."""

    encoding: str | None = None
    delimiter: str | None = None
    worksheet: str | None = None
    header_row: int | None = None  # 0 says that there is none.
    columns: Mapping[str, int] | None = None  # From a column's key to its position, from 0.
    layout: str | None = None  # The key of a shape.
    # From a column's key to its heading, for those that would not be recognised. They come back in `columns`.
    headings: Mapping[str, str] | None = None


GUESS = Choices()


@dataclass(frozen=True)
class Grid:
    rows: Rows
    choices: Choices
    notices: tuple[Notice, ...] = ()


def cell_at(cells: Sequence[str], position: int) -> str:
    return cells[position] if 0 <= position < len(cells) else ""


def cell_name(row: int, position: int) -> str:
    """As a spreadsheet calls it, such as C4."""
    letters = ""
    while position >= 0:
        position, last = divmod(position, 26)
        letters, position = chr(ord("A") + last) + letters, position - 1
    return f"{letters}{row}"


def rows_below(rows: Rows, row: int) -> Iterator[tuple[int, Sequence[str]]]:
    return dropwhile(lambda each: each[0] <= row, rows.items())


class DateCell(str):
    """A workbook cell that holds a date or a time, so that what was typed into it is lost."""


class UncalculatedCell(str):
    """A formula that was saved without its value."""


class Allowance:
    """Counts rows and cells against the limits, over all the worksheets of one file."""

    def __init__(self) -> None:
        # And one for the header.
        self.rows = MAX_ROWS + 1
        self.cells = MAX_CELLS

    def collect(self, lines: Iterable[Sequence[str]]) -> Rows:
        rows: Rows = {}
        for number, cells in enumerate(lines, 1):
            self.cells -= len(cells) or 1
            if cells and "".join(cells).strip():
                self.rows -= 1
                rows[number] = cells
            if self.rows < 0 or self.cells < 0:
                raise Unreadable("too_many_cells", rows=MAX_ROWS, cells=MAX_CELLS)
        return rows
