"""Which column is which."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.problems import Unreadable

LONGEST_HEADING = 100


def plain_headings(cells: Sequence[str]) -> list[str]:
    return [plain_heading(cell) for cell in cells[:MAX_HEADINGS]]


def plain_heading(text: str) -> str:
    """Without case, width, spaces or punctuation: `Player_1` and `ＰＬＡＹＥＲ　１` are both `player1`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text[:LONGEST_HEADING]).casefold())


@dataclass(frozen=True)
class Column:
    key: str
    aliases: tuple[str, ...] = ()  # Best first. The key is always one.
    required: bool = True
    title: str = ""  # For a column that its reader made up, which has no wording of its own.
    ceded: frozenset[str] = frozenset()  # Plain headings that another column has the better claim to.

    @cached_property
    def headings(self) -> tuple[str, ...]:
        plain = (plain_heading(name) for name in (self.key, *self.aliases))
        return tuple(heading for heading in plain if heading and heading not in self.ceded)

    def positions_in(self, plain: Sequence[str]) -> list[int]:
        """Where its best alias stands, so that `match` is preferred to `table` in a file that has both."""
        best = next((heading for heading in self.headings if heading in plain), None)
        return [position for position, heading in enumerate(plain) if heading == best]


@dataclass(frozen=True)
class Shape:
    """One way to lay out a kind of file."""

    columns: tuple[Column, ...]

    @property
    def required(self) -> list[str]:
        return [column.key for column in self.columns if column.required]

    def keys_in(self, plain: Sequence[str]) -> set[str]:
        return {column.key for column in self.columns if column.positions_in(plain)}

    def locate(self, row: int, cells: Sequence[str]) -> dict[str, int]:
        plain = plain_headings(cells)
        located = {}
        for column in self.columns:
            positions = column.positions_in(plain)
            if len(positions) > 1:
                raise Unreadable("repeated_heading", row=row, text=cells[positions[0]])
            if positions:
                located[column.key] = positions[0]
        return located


def known_headings(shapes: Sequence[Shape]) -> set[str]:
    return {heading for shape in shapes for column in shape.columns for heading in column.headings}
