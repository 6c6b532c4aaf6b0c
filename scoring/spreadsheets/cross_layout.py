"""Finds a cross-table (星取表): the same players down the side and, by name or by number, across the top."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice, takewhile

from scoring.spreadsheets.columns import Column, Positions, Shape, plain_heading, plain_headings
from scoring.spreadsheets.doubts import skeleton
from scoring.spreadsheets.grid import Rows, cell_at, rows_below
from scoring.spreadsheets.limits import MAX_HEADINGS, MAX_NAME_LENGTH
from scoring.spreadsheets.record import is_number
from scoring.spreadsheets.scorelines import is_result, is_unplayed

_ROWS_PROBED = 3
_SUM = "合計|小計|計|totals?|sum"
_TOTALS = re.compile(
    f"({_SUM}|[総得失点差勝分敗負数率]|勝ち点|成績|戦績|順位|備考|メモ|record|goals|score|notes?)+|[wdl]{{2,3}}"
)


@dataclass(frozen=True)
class Line:
    """One player's row and column."""

    row: int
    column: int


@dataclass(frozen=True)
class Cross:
    header_row: int
    names_at: int
    lines: tuple[Line, ...]
    headings: Sequence[str]


class CrossLayout(Shape):
    """Its one column is the one with the names."""

    def positions(self, rows: Rows, row: int, named: Mapping[str, int]) -> Positions:
        found = find_cross(rows, row, self.columns[0], named.get("player"))
        return {"player": [found.names_at]} if found else {}


def is_about_totals(heading: str) -> bool:
    return bool(_TOTALS.fullmatch(plain_heading(heading)))


def find_cross(rows: Rows, row: int, names: Column, names_at: int | None = None) -> Cross | None:
    """The cross-table whose headings are in this row, if there is one."""
    header = rows.get(row, ())[:MAX_HEADINGS]
    if sum(bool(cell.strip()) for cell in header) < 2:
        return None
    below = list(islice(((at, cells) for at, cells in rows_below(rows, row) if cells != header), 2 * len(header)))
    # Copying may trim an empty corner away, and leave the first name above itself.
    if below and _key(header[0]) and _key(header[0]) == _key(below[0][1][0]):
        header = ["", *header]
    for column, lines in (*_by_number(header, below, names, names_at), *_by_name(header, below)):
        if names_at in (None, column) and _holds_results(rows, lines):
            return Cross(row, column, lines, header)
    return None


_Below = Sequence[tuple[int, Sequence[str]]]
_Found = Iterator[tuple[int, tuple[Line, ...]]]


def _by_name(header: Sequence[str], below: _Below) -> _Found:
    across = {key: position for position, cell in enumerate(header) if (key := _key(cell))}
    probed = (enumerate(cells[:MAX_HEADINGS]) for _row, cells in below[:_ROWS_PROBED])
    columns = {at for cells in probed for at, cell in cells if across.get(_key(cell), at) != at}
    for column in sorted(columns)[:_ROWS_PROBED]:
        first_rows: dict[int, int] = {}
        for row, cells in below:
            name = cell_at(cells, column)
            if across.get(_key(name), column) != column and not re.fullmatch(_SUM, _key(name)):
                first_rows.setdefault(across[_key(name)], row)
        yield column, tuple(Line(row, position) for position, row in first_rows.items())


def _by_number(header: Sequence[str], below: _Below, names: Column, names_at: int | None) -> _Found:
    across = {unicodedata.normalize("NFKC", cell.strip()[:4]): position for position, cell in enumerate(header)}
    positions = [across[number] for number in takewhile(across.__contains__, map(str, count(1)))]
    if not positions or not below:
        return
    beside = enumerate(below[0][1][: min(positions)])
    worded = [at for at, cell in beside if cell.strip() and not is_number(cell)]
    for column in [names_at] if names_at is not None else (names.positions_in(plain_headings(header)) or worded)[:1]:
        named = (row for row, cells in below if cell_at(cells, column).strip())
        # A column of the same numbers says whose row is whose. Without one, the order does.
        numbered = (
            lines for _at, lines in _by_name(header, below) if {line.column for line in lines} == set(positions)
        )
        yield column, next(numbered, tuple(map(Line, named, positions)))


def _key(cell: str) -> str:
    return skeleton(cell[: MAX_NAME_LENGTH + 1]).lstrip("'")


def _holds_results(rows: Rows, lines: Sequence[Line]) -> bool:
    cells = (cell_at(rows[one.row], other.column) for one in lines for other in lines if one is not other)
    verdicts = [is_result(cell) for cell in islice((cell for cell in cells if cell and not is_unplayed(cell)), 100)]
    return any(verdicts) and 2 * sum(verdicts) >= len(verdicts)
