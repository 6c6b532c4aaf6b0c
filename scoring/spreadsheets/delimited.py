"""Text to rows, whether commas, semicolons or tabs part the cells."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from scoring.spreadsheets.columns import plain_heading
from scoring.spreadsheets.grid import Allowance, Rows
from scoring.spreadsheets.problems import Unreadable

DELIMITERS = ("\t", ",", ";")
SAMPLE_LENGTH = 20_000
QUOTED = re.compile(r'"[^"]*"')


def sniff(text: str, headings: Collection[str], *, is_wide: bool = False) -> str:
    """The delimiter that uncovers the most known headings in one row, or else the one that splits the most rows.

    A table that `is_wide` has several columns, so a known word alone on its line is a title.
    """

    def known_in(row: list[str]) -> int:
        return 0 if is_wide and len(row) < 2 else sum(heading in headings for heading in set(map(plain_heading, row)))

    def merit(delimiter: str) -> tuple[int, ...]:
        rows = list(csv.reader(io.StringIO(text[:SAMPLE_LENGTH], newline=""), delimiter=delimiter))
        header = max(rows, key=known_in, default=[])
        if not known_in(header):
            return 0, sum(len(row) > 1 for row in rows), sum(map(len, rows))
        # Any delimiter uncovers the heading of a single column. The best splits no name, even beyond the sample.
        return known_in(header), len(header), -QUOTED.sub("", text).count(delimiter)

    return max(DELIMITERS, key=merit)


def split(text: str, delimiter: str) -> Rows:
    if delimiter not in DELIMITERS:
        raise Unreadable("unknown_delimiter")
    if delimiter != "\t":
        return Allowance().collect(_quoted_lines(text, delimiter))
    with suppress(Unreadable):
        return Allowance().collect(_quoted_lines(text, delimiter))
    # Copied cells are not always quoted, so a name such as "Ace" Taro arrives bare.
    return Allowance().collect(line.rstrip("\n").split("\t") for line in io.StringIO(text, newline=None))


def _quoted_lines(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, because an unclosed quote would otherwise swallow the rows below it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    row = 1
    try:
        for cells in reader:
            yield cells
            row += 1
    except csv.Error:
        raise Unreadable("broken_quotes", row=row) from None
