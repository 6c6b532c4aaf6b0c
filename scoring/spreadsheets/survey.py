"""The reader's guesses about a file, even one that it cannot read yet, so that a preview can offer to change them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.spreadsheets.columns import Shape, known_headings, plain_headings
from scoring.spreadsheets.grid import GUESS, Choices, Grid
from scoring.spreadsheets.header import Header, candidates_in
from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.problems import Notice
from scoring.spreadsheets.sheet import unread_worksheets
from scoring.spreadsheets.sources import read_grids


@dataclass(frozen=True)
class Survey:
    header: Header
    columns: Mapping[str, int]  # Some that the shape requires may be missing.
    worksheets: tuple[str, ...]
    notices: tuple[Notice, ...]

    @property
    def choices(self) -> Choices:
        return replace(self.header.grid.choices, header_row=self.header.row, columns=self.columns)

    @property
    def missing(self) -> list[str]:
        return [key for key in self.header.shape.required if key not in self.columns]

    def corrected(self, positions: Mapping[str, int | None]) -> "Survey":
        """With columns chosen by hand, or None for unused. A guess gives way to a choice of the same column."""
        guessed = {key: position for key, position in self.columns.items() if position not in positions.values()}
        merged = {**guessed, **positions}
        return replace(self, columns={key: position for key, position in merged.items() if position is not None})


def survey(source: bytes | str, shapes: Sequence[Shape], choices: Choices = GUESS) -> Survey:
    """Raises Unreadable only if the file has no cells to show."""
    known = known_headings(shapes)
    visible = read_grids(source, replace(choices, worksheet=None), known)
    grids = read_grids(source, choices, known) if choices.worksheet else visible
    header = max((each for grid in grids for each in candidates_in(grid, shapes, choices.header_row)), key=_merit)
    notices = [*header.grid.notices, *unread_worksheets(grids, header.grid)]
    if choices.header_row is None and not _is_plausible(header):
        header = replace(header, row=0)
        notices.append(Notice("headless", {}))
    elif header.row > min(header.grid.rows):
        notices.append(Notice("title", {"header_row": header.row}))
    worksheets = tuple(grid.choices.worksheet for grid in visible if grid.choices.worksheet)
    return Survey(header, _guessed_columns(header), worksheets, tuple(notices))


def filled_columns(grid: Grid) -> list[int]:
    rows = grid.rows.values()
    return sorted({position for cells in rows for position, cell in enumerate(cells[:MAX_HEADINGS]) if cell.strip()})


def _merit(header: Header) -> tuple[bool, int]:
    """The first row that has every required heading, as the reader takes; or else the nearest miss."""
    is_complete = header.recognised.issuperset(header.shape.required)
    return is_complete, 0 if is_complete else len(header.recognised)


def _is_plausible(header: Header) -> bool:
    """One optional heading alone is more likely a player called Seed."""
    return len(header.recognised) > 1 or not header.recognised.isdisjoint(header.shape.required)


def _guessed_columns(header: Header) -> dict[str, int]:
    filled, required = filled_columns(header.grid), header.shape.required
    is_a_question = any(column.title and column.key in header.recognised for column in header.shape.columns)
    if len(filled) == len(required) == 1 and not is_a_question:
        return {required[0]: filled[0]}
    found = {column.key: column.positions_in(plain_headings(header.cells)) for column in header.shape.columns}
    # A heading that stands twice is for the owner to choose.
    return {key: positions[0] for key, positions in found.items() if len(positions) == 1}
