"""The reader's guesses about a file, even one that it cannot read yet, so that a preview can offer to change them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.spreadsheets.columns import Shape
from scoring.spreadsheets.grid import GUESS, Choices, Grid, cell_at
from scoring.spreadsheets.header import Header, candidates_among, header_at
from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.naming import likely_header_row
from scoring.spreadsheets.problems import Notice
from scoring.spreadsheets.record import is_number
from scoring.spreadsheets.sheet import grids_for, unread_worksheets


@dataclass(frozen=True)
class Survey:
    header: Header
    columns: Mapping[str, int]  # Some that the shape requires may be missing.
    worksheets: tuple[str, ...]
    notices: tuple[Notice, ...]

    @property
    def choices(self) -> Choices:
        layout = self.header.shape.key or None
        return replace(self.header.grid.choices, header_row=self.header.row, columns=self.columns, layout=layout)

    @property
    def missing(self) -> list[str]:
        return [key for key in self.header.shape.required if key not in self.columns]

    def corrected(self, positions: Mapping[str, int | None]) -> "Survey":
        """With columns chosen by hand, or None for unused. A guess gives way to a choice of the same column."""
        positions = {
            column.key: positions[column.key] for column in self.header.shape.columns if column.key in positions
        }
        guessed = {key: position for key, position in self.columns.items() if position not in positions.values()}
        merged = {**guessed, **positions}
        return replace(self, columns={key: position for key, position in merged.items() if position is not None})

    def completed(self, shapes: Sequence[Shape], positions: Mapping[str, int | None]) -> "Survey":
        """Corrected or, if this shape will not do, in the first that can tell the rest from the columns chosen."""
        corrected = self.corrected(positions)
        named = {key: position for key, position in positions.items() if position is not None}
        for shape in shapes if named and (corrected.missing or not named.keys() <= corrected.columns.keys()) else ():
            header = header_at(self.header.grid, self.header.row, shape, named)
            other = replace(self, header=header, columns=_guessed_columns(header)).corrected(positions)
            if header.recognised.issuperset(named) and not other.missing:
                return other
        return corrected

    @property
    def doubts(self) -> list[Notice]:
        """About the columns as they now stand."""
        header = self.header
        guessed = {key: found for key, found in header.positions.items() if [self.columns.get(key)] == found}
        undecided = [found for key, found in header.positions.items() if key not in self.columns and len(found) > 1]
        return [
            *replace(header, positions=guessed).notices,
            *(Notice("several_likely", {"names": [cell_at(header.cells, at) for at in each]}) for each in undecided),
        ]


def survey(source: bytes | str, shapes: Sequence[Shape], choices: Choices = GUESS) -> Survey:
    """Raises Unreadable only if the file has no cells to show."""
    visible = grids_for(source, shapes, replace(choices, worksheet=None))
    grids = grids_for(source, shapes, choices) if choices.worksheet else visible
    header = _likeliest(candidates_among(grids, shapes, choices))
    notices = [*header.grid.notices, *unread_worksheets(grids, header.grid)]
    if choices.header_row is None and not _is_plausible(header):
        # A list of names has no numbers to tell its headings from its first row by.
        row = likely_header_row(header.grid) if len(header.shape.required) > 1 else 0
        # What was recognised still counts: a private question's column must not become the names.
        header = replace(header_at(header.grid, row, shapes[0], {}), recognised=header.recognised)
        notices.append(Notice("unknown_headings", {"header_row": row}) if row else Notice("headless", {}))
    elif header.row > min(header.grid.rows):
        notices.append(Notice("title", {"header_row": header.row}))
    worksheets = tuple(grid.choices.worksheet for grid in visible if grid.choices.worksheet)
    return Survey(header, _guessed_columns(header), worksheets, tuple(notices))


def filled_columns(grid: Grid) -> list[int]:
    rows = grid.rows.values()
    return sorted({position for cells in rows for position, cell in enumerate(cells[:MAX_HEADINGS]) if cell.strip()})


def _likeliest(candidates: Iterable[Header]) -> Header:
    """The first row that has every required heading, as the reader takes; or else the nearest miss."""
    misses = []
    for header in candidates:
        if header.is_complete:
            return header
        misses.append(header)
    return max(misses, key=lambda header: (header.is_possible, len(header.recognised)))


def _is_plausible(header: Header) -> bool:
    """One optional heading alone is more likely a player called Seed."""
    return len(header.recognised) > 1 or not header.recognised.isdisjoint(header.shape.required)


def _guessed_columns(header: Header) -> dict[str, int]:
    required = header.shape.required
    is_a_question = any(column.title and column.key in header.recognised for column in header.shape.columns)
    if len(required) == 1 and not is_a_question and header.shape.has_records:
        filled = filled_columns(header.grid)
        if not header.row and len(filled) == 2 and _holds_only_numbers(header.grid, filled[0]):
            del filled[0]
        if len(filled) == 1:
            return {required[0]: filled[0]}
    # A heading that stands twice is for the owner to choose.
    return {key: positions[0] for key, positions in header.positions.items() if len(positions) == 1}


def _holds_only_numbers(grid: Grid, position: int) -> bool:
    return all(is_number(cell_at(cells, position)) for cells in grid.rows.values())
