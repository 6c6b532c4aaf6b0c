"""One row's cells, read as names and numbers."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from scoring.spreadsheets.grid import DateCell, UncalculatedCell
from scoring.spreadsheets.limits import MAX_NAME_LENGTH
from scoring.spreadsheets.problems import Unreadable
from scoring.spreadsheets.writer import SPREADSHEET_ERRORS, unguarded

CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# macOS may store が as か and a mark. Only such pairs are joined: NFC on a whole name also swaps old kanji forms.
DECOMPOSED = re.compile(".[\u0300-\u036f\u1160-\u11ff\u3099\u309a]{1,4}")

# Not NFKC, which would read 4² as 42.
NARROW = str.maketrans("０１２３４５６７８９．，＋－−／", "0123456789.,+--/")
# Three digits after the mark are left out, because 1.000 may be one or a thousand.
NUMBER = re.compile(r"[+-]?\d{1,18}([.,]\d{1,2})?|[+-]?\d([.,]\d{1,18})?[eE][+-]?\d{1,2}", re.ASCII)
DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+/\d+|.*\d月.*|\d+[-. ]+[A-Za-z]{3}(-\d+)?|[A-Za-z]{3}-\d+")


@dataclass(frozen=True)
class Record:
    row: int
    cells: Mapping[str, str]
    headings: Mapping[str, str]

    def is_blank(self, key: str) -> bool:
        return not self.cells.get(key, "").strip()

    def text(self, key: str) -> str:
        """As typed, without surrounding spaces. A column that the file lacks is empty."""
        cell = self.cells.get(key, "")
        if isinstance(cell, UncalculatedCell):
            raise self.error("uncalculated", key)
        if isinstance(cell, DateCell):
            raise self.error("date", key)
        if cell.strip() in SPREADSHEET_ERRORS:
            raise self.error("spreadsheet_error", key)
        return composed(unguarded(cell.strip()))

    def name(self, key: str, *, most: int = MAX_NAME_LENGTH) -> str:
        """Text that must be there, and fit on one line."""
        name = self.text(key)
        if not name:
            raise self.error("empty_cell", key)
        if len(name) > most:
            raise self.error("long_name", key, most=most)
        if CONTROL_CHARACTER.search(name):
            raise self.error("control_character", key)
        return name

    def prose(self, key: str, *, most: int) -> str:
        """Whatever somebody wrote in a form, on one line. It may well be a date."""
        cell = self.cells.get(key, "")
        text = CONTROL_CHARACTER.sub(
            " ", str(cell) if isinstance(cell, DateCell) else self.text(key).replace("\r\n", " ")
        )
        if len(text) > most:
            raise self.error("long_name", key, most=most)
        return text.strip()

    def label(self, key: str) -> str:
        """A number, a date or words that only tell things apart, such as rounds: `1`, `１` and `1.0` are all "1"."""
        cell = self.cells.get(key, "")
        text = str(cell) if isinstance(cell, DateCell) else self.text(key)
        number = _whole_number(text)
        return text if number is None else str(number)

    def whole_number(self, key: str, *, least: int = 0, most: int) -> int:
        text = self.text(key)
        if not text:
            raise self.error("empty_cell", key)
        number = _whole_number(text)
        if number is None:
            raise self.error("date" if DATE.fullmatch(text[:40].translate(NARROW)) else "not_whole", key)
        if not least <= number <= most:
            raise self.error("negative" if number < 0 <= least else "out_of_range", key, least=least, most=most)
        return number

    def error(self, code: str, key: str, **values: object) -> Unreadable:
        """An error that names this row, the column as the file calls it, and what the cell holds."""
        column, text = self.headings.get(key, key), self.cells.get(key, "").strip()
        return Unreadable(code, row=self.row, column=column, text=text, **values)


def composed(text: str) -> str:
    return DECOMPOSED.sub(lambda pair: unicodedata.normalize("NFC", pair[0]), text)


def is_number(cell: str) -> bool:
    return _whole_number(cell.strip()) is not None


def _whole_number(text: str) -> int | None:
    text = text.translate(NARROW)
    if not NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None
