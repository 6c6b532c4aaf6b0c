"""Finds the row of headings, under whatever title stands above it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from scoring.spreadsheets.columns import Shape, plain_headings
from scoring.spreadsheets.grid import Choices, Grid
from scoring.spreadsheets.limits import MAX_TITLE_ROWS
from scoring.spreadsheets.problems import Unreadable


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    shape: Shape
    recognised: set[str]  # Keys of the columns whose headings stand in the row.

    @property
    def cells(self) -> Sequence[str]:
        return self.grid.rows.get(self.row, ())


def find_header(grids: Sequence[Grid], shapes: Sequence[Shape], choices: Choices) -> Header:
    """The first row with every heading that a shape requires. Columns chosen by hand need no known heading."""

    def missing(header: Header) -> list[str]:
        present = header.recognised if choices.columns is None else choices.columns
        return [key for key in header.shape.required if key not in present]

    candidates = [header for grid in grids for header in candidates_in(grid, shapes, choices.header_row)]
    complete = [header for header in candidates if not missing(header)]
    if complete and choices.columns is None:
        return complete[0]
    nearest = max(complete or candidates, key=lambda header: (len(header.recognised), -len(missing(header))))
    if complete:
        return nearest
    if nearest.recognised or choices.columns:
        if choices.columns is None and nearest.shape is not shapes[0]:
            raise Unreadable("missing_columns_or", row=nearest.row, names=missing(nearest), usual=shapes[0].required)
        raise Unreadable("missing_columns", row=nearest.row, names=missing(nearest))
    raise Unreadable("no_header", names=shapes[0].required)


def candidates_in(grid: Grid, shapes: Sequence[Shape], chosen_row: int | None) -> list[Header]:
    candidates = []
    for row in islice(grid.rows, MAX_TITLE_ROWS + 1) if chosen_row is None else [chosen_row]:
        plain = plain_headings(grid.rows.get(row, ()))
        candidates += [Header(grid, row, shape, shape.keys_in(plain)) for shape in shapes]
    return candidates
