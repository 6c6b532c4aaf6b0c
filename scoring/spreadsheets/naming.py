"""Headings that the reader does not know: those that a file's owner names, and the row where they are likely to be."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from scoring.spreadsheets.columns import plain_heading
from scoring.spreadsheets.grid import Grid
from scoring.spreadsheets.limits import MAX_HEADINGS, MAX_TITLE_ROWS
from scoring.spreadsheets.problems import Unreadable
from scoring.spreadsheets.record import is_number
from scoring.spreadsheets.scorelines import has_both_scores

# In place of a heading, for a column that has none or shares one.
_BY_NUMBER = re.compile(r"#([1-9][0-9]{0,2})")
_NARROWEST_TABLE = 3


def find_named(
    grids: Sequence[Grid], headings: Mapping[str, str], chosen_row: int | None
) -> tuple[Grid, int, dict[str, int]]:
    """The first row that has all of these headings, and where each stands."""
    if chosen_row is None and all(map(_BY_NUMBER.fullmatch, headings.values())):
        chosen_row = likely_header_row(grids[0])
    tried = [
        (grid, row, {key: _positions(grid.rows.get(row, ()), heading) for key, heading in headings.items()})
        for grid in grids
        for row in (islice(grid.rows, MAX_TITLE_ROWS + 1) if chosen_row is None else [chosen_row])
    ]
    grid, row, found = max(tried, key=lambda each: sum(map(bool, each[2].values())))
    for key, positions in found.items():
        if not positions:
            row = row if any(found.values()) else likely_header_row(grid) or row
            present = [cell.strip() for cell in grid.rows.get(row, ())[:MAX_HEADINGS] if cell.strip()]
            raise Unreadable("unknown_heading", row=row, text=headings[key], names=present)
        if len(positions) > 1:
            raise Unreadable("repeated_heading", row=row, text=headings[key])
    return grid, row, {key: positions[0] for key, positions in found.items()}


def _positions(cells: Sequence[str], heading: str) -> list[int]:
    """Spelt exactly so or, failing that, in another case, width or spacing."""
    numbered = list(enumerate(cells[:MAX_HEADINGS]))
    if exact := [position for position, cell in numbered if cell.strip() == heading]:
        return exact
    if number := _BY_NUMBER.fullmatch(heading):
        return [int(number[1]) - 1]
    plain = plain_heading(heading)
    return [position for position, cell in numbered if plain and plain_heading(cell) == plain]


def likely_header_row(grid: Grid) -> int:
    """The last row of words above the first that has a number or a score, or 0."""
    above = 0
    for row, cells in islice(grid.rows.items(), MAX_TITLE_ROWS + 2):
        filled = [cell for cell in cells[:MAX_HEADINGS] if cell.strip()]
        if len(filled) >= _NARROWEST_TABLE:
            if any(is_number(cell) or has_both_scores(cell) for cell in filled):
                return above
            above = row
    return 0
