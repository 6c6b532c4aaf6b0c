"""Finds the row of headings, under whatever title stands above it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from scoring.spreadsheets.columns import Positions, Shape
from scoring.spreadsheets.grid import Choices, Grid
from scoring.spreadsheets.limits import MAX_HEADINGS, MAX_TITLE_ROWS
from scoring.spreadsheets.naming import find_named
from scoring.spreadsheets.problems import Notice, Unreadable


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    shape: Shape
    recognised: set[str]  # Keys of the columns that were found.
    positions: Positions = field(default_factory=dict)
    named: Mapping[str, int] = field(default_factory=dict)  # The columns that the file's owner pointed out.

    @property
    def cells(self) -> Sequence[str]:
        return self.grid.rows.get(self.row, ())

    @property
    def is_complete(self) -> bool:
        return self.recognised.issuperset(self.shape.required)

    @property
    def is_possible(self) -> bool:
        """A fallback is no near miss without its first column: an opponent alone does not make a list of winners."""
        return not self.shape.is_fallback or self.shape.required[0] in self.recognised

    @property
    def notices(self) -> list[Notice]:
        guessed = {key: found for key, found in self.positions.items() if key not in self.named}
        return self.shape.doubts(self.cells, guessed)


def header_at(grid: Grid, row: int, shape: Shape, named: Mapping[str, int]) -> Header:
    positions = shape.positions(grid.rows, row, named)
    return Header(grid, row, shape, set(positions), positions, named)


def find_header(grids: Sequence[Grid], shapes: Sequence[Shape], choices: Choices) -> Header:
    """The first row with every heading that a shape requires. Columns chosen by hand need no known heading."""

    def missing(header: Header) -> list[str]:
        present = header.recognised if choices.columns is None else choices.columns
        return [key for key in header.shape.required if key not in present]

    shapes = [shape for shape in shapes if shape.key == choices.layout] or shapes
    candidates = []
    for header in candidates_among(grids, shapes, choices):
        if choices.columns is None and header.is_complete:
            return header
        candidates.append(header)
    candidates = [header for header in candidates if header.is_possible] or candidates
    complete = [header for header in candidates if not missing(header)]
    nearest = max(
        complete or candidates,
        key=lambda header: (len(header.recognised), not header.shape.is_fallback, -len(missing(header))),
    )
    if complete:
        return nearest
    raise _near_miss(nearest, missing(nearest), shapes[0], is_by_hand=bool(choices.columns))


def _near_miss(nearest: Header, missing: list[str], usual: Shape, *, is_by_hand: bool) -> Unreadable:
    if not nearest.recognised and not is_by_hand:
        return Unreadable("no_header", names=usual.required)
    if not is_by_hand and not set(missing).issubset(usual.required):
        return Unreadable("missing_columns_or", row=nearest.row, names=missing, usual=usual.required)
    is_turned = nearest.positions.get("player1", []) > nearest.positions.get("player2", [MAX_HEADINGS])
    return Unreadable("missing_columns_turned" if is_turned else "missing_columns", row=nearest.row, names=missing)


def candidates_among(grids: Sequence[Grid], shapes: Sequence[Shape], choices: Choices) -> Iterator[Header]:
    """In order of preference."""
    if choices.headings:
        grid, row, named = find_named(grids, choices.headings, choices.header_row)
        fitting = [shape for shape in shapes if {column.key for column in shape.columns}.issuperset(named)]
        if not fitting:
            raise Unreadable("mixed_layouts", names=list(named))
        yield from (header_at(grid, row, shape, named) for shape in fitting)
        return
    for is_fallback in (False, True):
        for grid in grids:
            yield from candidates_in(
                grid, [each for each in shapes if each.is_fallback == is_fallback], choices.header_row
            )


def candidates_in(grid: Grid, shapes: Sequence[Shape], chosen_row: int | None) -> list[Header]:
    rows = islice(grid.rows, MAX_TITLE_ROWS + 1) if chosen_row is None else [chosen_row]
    return [header_at(grid, row, shape, {}) for row in rows for shape in shapes]
