"""The reader that every import shares: a file in, records under known columns out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scoring.spreadsheets.columns import Shape, known_headings, one_each, plain_heading
from scoring.spreadsheets.grid import GUESS, Choices, Grid, Rows, cell_at
from scoring.spreadsheets.header import Header, find_header
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.sources import read_grids


@dataclass(frozen=True)
class Sheet:
    shape: Shape
    headings: tuple[str, ...]
    records: tuple[Record, ...]
    choices: Choices  # With the guesses filled in: passing them back reads the file the same way.
    worksheets: tuple[str, ...]
    notices: tuple[Notice, ...]
    rows: Rows = field(default_factory=dict, repr=False)


def read_sheet(source: bytes | str, shapes: Sequence[Shape], choices: Choices = GUESS) -> Sheet:
    """Reads a file's bytes, or pasted text, in the first of the shapes that fits."""
    grids = grids_for(source, shapes, choices)
    header = find_header(grids, shapes, choices)
    columns = one_each(header.positions, header.row, header.cells) if choices.columns is None else choices.columns
    if len(set(columns.values())) < len(columns):
        raise Unreadable("column_chosen_twice")
    records = tuple(_records(header, columns)) if header.shape.has_records else ()
    if header.shape.has_records and not records:
        raise Unreadable("no_rows")
    return Sheet(
        shape=header.shape,
        headings=tuple(cell.strip() for cell in header.cells),
        records=records,
        choices=replace(header.grid.choices, header_row=header.row, columns=columns, layout=header.shape.key or None),
        worksheets=tuple(grid.choices.worksheet for grid in grids if grid.choices.worksheet),
        notices=(
            *header.grid.notices,
            *unread_worksheets(grids, header.grid),
            *(() if choices.columns else header.notices),
        ),
        rows=header.grid.rows,
    )


def grids_for(source: bytes | str, shapes: Sequence[Shape], choices: Choices) -> list[Grid]:
    headings = known_headings(shapes).union(filter(None, map(plain_heading, (choices.headings or {}).values())))
    return read_grids(source, choices, headings, is_wide=len(shapes[0].required) > 1)


def _records(header: Header, columns: Mapping[str, int]) -> Iterator[Record]:
    headings = {key: cell_at(header.cells, position).strip() or key for key, position in columns.items()}
    for row, cells in header.grid.rows.items():
        if row <= header.row or cells == header.cells:  # Long lists repeat their header.
            continue
        # In text, a cell past the last heading means that a stray delimiter has shifted the others.
        if header.cells and header.grid.choices.delimiter and "".join(cells[len(header.cells) :]).strip():
            raise Unreadable("more_cells_than_headings", row=row)
        yield Record(row, {key: cell_at(cells, position) for key, position in columns.items()}, headings)


def unread_worksheets(grids: Sequence[Grid], taken: Grid) -> list[Notice]:
    others = [grid.choices.worksheet for grid in grids if grid is not taken]
    return [Notice("other_worksheets", {"text": taken.choices.worksheet, "names": others})] if others else []
