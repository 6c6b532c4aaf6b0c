"""An xlsx file to rows."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from scoring.spreadsheets.grid import Allowance, Choices, DateCell, Grid, UncalculatedCell
from scoring.spreadsheets.limits import MAX_STYLE_ELEMENTS, MAX_UNPACKED_BYTES, MAX_XML_ELEMENTS
from scoring.spreadsheets.problems import Unreadable

# openpyxl warns of each feature that it would lose on saving, and we never save what we read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

# The built-in number formats for East Asian dates, such as 3月1日, which openpyxl takes for plain numbers.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}


def read_worksheets(data: bytes, name: str | None) -> list[Grid]:
    """The worksheet with that name, or every visible one."""
    try:
        return _grids(_unpacked(data), name)
    except Unreadable:
        raise
    except Exception as error:  # A damaged file can fail in zipfile, zlib, expat or openpyxl, with any type of error.
        raise Unreadable("not_a_workbook") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """An uncompressed copy within the limits, so that openpyxl expands nothing."""
    copy = io.BytesIO()
    bytes_left, elements_left = MAX_UNPACKED_BYTES, MAX_XML_ELEMENTS
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        for name in dict.fromkeys(packed.namelist()):
            content = _part(packed, name, at_most=bytes_left + 1)
            elements = content.count(b"<") - content.count(b"</")
            bytes_left -= len(content)
            elements_left -= elements
            if bytes_left < 0 or elements_left < 0 or (name == "xl/styles.xml" and elements > MAX_STYLE_ELEMENTS):
                raise Unreadable("workbook_too_large")
            unpacked.writestr(name, content)
    return copy


def _part(packed: zipfile.ZipFile, name: str, at_most: int) -> bytes:
    # No spreadsheet program writes other kinds of compression or XML entities, and both can expand without bound.
    if packed.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("not_a_workbook")
    with packed.open(name) as part:
        content = part.read(at_most)
    if b"<!ENTITY" in content.replace(b"\0", b""):
        raise Unreadable("not_a_workbook")
    return content


def _grids(file: io.BytesIO, name: str | None) -> list[Grid]:
    import openpyxl  # type: ignore[import-untyped, unused-ignore]  # Slow to import, and most runs never need it.

    # openpyxl gives values or formulas, and only both together tell an empty cell from a formula with no value.
    values = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    formulas = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    dated = {index for index, style in enumerate(values._cell_styles) if style.numFmtId in _EAST_ASIAN_DATES}
    values._date_formats = dated.union(values._date_formats)
    titles = [sheet.title for sheet in values.worksheets if name or sheet.sheet_state == "visible"]
    if name and name not in titles:
        raise Unreadable("unknown_worksheet", text=name, names=titles)
    allowance = Allowance()
    return [
        Grid(allowance.collect(_lines(values[title], formulas[title])), Choices(worksheet=title))
        for title in ([name] if name else titles)
    ]


def _lines(values: Any, formulas: Any) -> Iterator[list[str]]:
    # Some programs declare a smaller sheet than they write.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for cells, sources in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        yield [_text(cell, source) for cell, source in zip(cells, sources, strict=True)] if cells else []


def _text(cell: Any, source: Any) -> str:
    match cell.value:
        case None:
            # A formula that came to "" is stored as a string with no value.
            return UncalculatedCell("=") if source.data_type == "f" and cell.data_type != "str" else ""
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateCell(str(cell.value).removesuffix(" 00:00:00"))
        case bool():
            return str(cell.value).upper()
        case float():
            return f"{cell.value:.15g}"  # The digits that a spreadsheet shows.
        case _:
            return str(cell.value)
