"""Which column is which."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scoring.spreadsheets.grid import Rows, cell_at
from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.problems import Notice, Unreadable

LONGEST_HEADING = 100
# Punctuation, and what a form adds to a question.
_NOT_WORDING = re.compile(r"^\W+(必須|任意)\W|(?<=\W)(必須|任意|required|optional)\W*$|[\W_]")

# From a column's key to where it may be. More than one place is for the file's owner to choose from.
Positions = dict[str, list[int]]


def plain_headings(cells: Sequence[str]) -> list[str]:
    return [plain_heading(cell) for cell in cells[:MAX_HEADINGS]]


def plain_heading(text: str) -> str:
    """Without case, width, spaces or punctuation: `Player_1` and `ＰＬＡＹＥＲ　１` are both `player1`."""
    return _plain(text[:LONGEST_HEADING])


@lru_cache(maxsize=1024)  # Every shape asks about the same cells.
def _plain(text: str) -> str:
    return _NOT_WORDING.sub("", unicodedata.normalize("NFKC", text).casefold())


@dataclass(frozen=True)
class Column:
    key: str
    aliases: tuple[str, ...] = ()  # Best first. The key is always one.
    required: bool = True
    title: str = ""  # For a column that its reader made up, which has no wording of its own.
    ceded: frozenset[str] = frozenset()  # Plain headings that another column has the better claim to.
    label: object = ""  # What a page calls it, if the page has no word for its key.

    @cached_property
    def headings(self) -> tuple[str, ...]:
        plain = (plain_heading(name) for name in (self.key, *self.aliases))
        return tuple(heading for heading in plain if heading and heading not in self.ceded)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {heading: rank for rank, heading in enumerate(dict.fromkeys(self.headings))}

    def positions_in(self, plain: Sequence[str]) -> list[int]:
        """Where its best alias stands, so that `match` is preferred to `table` in a file that has both."""
        best = min(self._ranks.keys() & plain, key=self._ranks.__getitem__, default=None)
        return [position for position, heading in enumerate(plain) if heading == best]


@dataclass(frozen=True)
class Shape:
    """One way to lay out a kind of file."""

    columns: tuple[Column, ...]
    key: str = ""
    is_fallback: bool = False  # Taken only if no other shape fits, in any row of any worksheet.
    has_records: bool = True  # Each row below the headings is one.

    @property
    def required(self) -> list[str]:
        return [column.key for column in self.columns if column.required]

    def keys_in(self, plain: Sequence[str]) -> set[str]:
        return {column.key for column in self.columns if column.positions_in(plain)}

    def positions(self, rows: Rows, row: int, named: Mapping[str, int]) -> Positions:
        """Given the row of headings. A column that the file's owner has `named` is taken for nothing else."""
        plain = plain_headings(rows.get(row, ()))
        found = {
            column.key: [named[column.key]]
            if column.key in named
            else [position for position in column.positions_in(plain) if position not in named.values()]
            for column in self.columns
        }
        return {key: positions for key, positions in found.items() if positions}

    def doubts(self, cells: Sequence[str], guessed: Positions) -> list[Notice]:
        """About columns that were not found by their headings."""
        return []

    def locate(self, row: int, cells: Sequence[str]) -> dict[str, int]:
        return one_each(self.positions({row: cells}, row, {}), row, cells)


def one_each(found: Positions, row: int, cells: Sequence[str]) -> dict[str, int]:
    for positions in found.values():
        headings = [cell_at(cells, position).strip() for position in positions]
        if len(set(plain_headings(headings))) > 1:
            raise Unreadable("several_likely", row=row, names=headings)
        if len(positions) > 1:
            raise Unreadable("repeated_heading", row=row, text=headings[0])
    return {key: positions[0] for key, positions in found.items()}


def known_headings(shapes: Sequence[Shape]) -> set[str]:
    return {heading for shape in shapes for column in shape.columns for heading in column.headings}
