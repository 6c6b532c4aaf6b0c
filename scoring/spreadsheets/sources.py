"""Tells the kinds of file apart by their content, never by their name."""

import re
from collections.abc import Collection

from scoring.spreadsheets.delimited import sniff, split
from scoring.spreadsheets.encoding import decode
from scoring.spreadsheets.grid import GUESS, Choices, Grid
from scoring.spreadsheets.limits import MAX_BYTES, MEGABYTE
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.workbook import read_worksheets

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # An xls file, or an xlsx with a password.
JSON_ROWS = re.compile(r'\s*(\[\s*)?\{\s*"\w+"\s*:')


def read_grids(
    source: bytes | str, choices: Choices = GUESS, headings: Collection[str] = (), *, is_wide: bool = False
) -> list[Grid]:
    """One grid for text, or one for each worksheet. Known `headings` help to guess the delimiter."""
    if len(source) > MAX_BYTES:
        raise Unreadable("too_large", megabytes=MAX_BYTES // MEGABYTE)
    if isinstance(source, bytes) and source.startswith(OLD_OFFICE_SIGNATURE):
        raise Unreadable("not_a_workbook")
    if isinstance(source, bytes) and source.startswith(ZIP_SIGNATURE):
        grids = read_worksheets(source, choices.worksheet)
    else:
        grids = [_text_grid(source, choices, headings, is_wide)]
    filled = [grid for grid in grids if grid.rows]
    if not filled:
        raise Unreadable("empty")
    return filled


def encoding_notices(source: bytes | str, encoding: str | None) -> tuple[Notice, ...]:
    """Names the encoding taken for a file that is not Unicode. A wrong one may be why the file cannot be read."""
    if encoding or isinstance(source, str) or source.startswith((ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE)):
        return ()
    try:
        return decode(source).notices if len(source) <= MAX_BYTES else ()
    except Unreadable:
        return ()


def _text_grid(source: bytes | str, choices: Choices, headings: Collection[str], is_wide: bool) -> Grid:
    if isinstance(source, str):
        text, encoding = source, None
    else:
        decoded = decode(source, choices.encoding)
        text, encoding = decoded.text, decoded.encoding
    text = text.removeprefix("\ufeff")
    if JSON_ROWS.match(text):
        raise Unreadable("json")
    delimiter = choices.delimiter or sniff(text, headings, is_wide=is_wide)
    return Grid(split(text, delimiter), Choices(encoding, delimiter))
