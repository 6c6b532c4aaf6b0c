"""The standings table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst
from django.utils.translation import get_language, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.league import Exact, Row, plain_number
from tournament.display.tiebreaks import name_of, signed
from tournament.models import Tournament

SHOWN_ALREADY = ("difference", "scored", "wins", "place")

# The name and the heading of each column.
Headings = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Line:
    """All that a row shows."""

    row: Row[int]
    name: str
    note: str
    url: str
    # Such as "Qualified". Words, so that the row's colour is not the only sign.
    mark: str = ""
    tone: str = ""


class Column(tables.Column):  # type: ignore[misc]
    """With a fixed class. `attrs` would be worked out again for every cell, which doubles the time to render."""

    def __init__(self, heading: StrOrPromise, accessor: str, css: str = "") -> None:
        super().__init__(heading, accessor)
        self.css = css


class NumberColumn(Column):
    def render(self, value: Exact) -> str:
        return str(plain_number(value))


class StandingsTable(tables.Table):  # type: ignore[misc]
    rank = NumberColumn(pgettext_lazy("column", "#"), "row__rank")
    player = Column(_("Player"), "name", "name")
    played = NumberColumn(pgettext_lazy("column", "Played"), "row__played", "wide-only")
    record = Column(pgettext_lazy("column", "W-D-L"), "row", "record")
    scored = NumberColumn(pgettext_lazy("column", "For"), "row__scored", "wide-only")
    conceded = NumberColumn(pgettext_lazy("column", "Against"), "row__conceded", "wide-only")
    difference = Column(pgettext_lazy("column", "Diff"), "row__difference")
    points = NumberColumn(pgettext_lazy("column", "Pts"), "row__points", "points")

    class Meta:
        orderable = False
        sequence = ("...", "points")

    def render_player(self, record: Line) -> SafeString:
        mark = record.mark and f' <span class="mark-{record.tone}">{escape(record.mark)}</span>'
        favourite = record.note and pgettext("a favourite character, under a name", "%(note)s") % {"note": record.note}
        note = favourite and f"<small>{escape(favourite)}</small>"
        return mark_safe(f'<a href="{escape(record.url)}">{escape(record.name)}</a>{mark}{note}')

    def render_record(self, value: Row[int]) -> str:
        return f"{value.won}-{value.drawn}-{value.lost}"

    def render_difference(self, value: Exact) -> str:
        return signed(value)


def standings_table(lines: Sequence[Line], event: Tournament) -> Any:
    """With a column for each further tie-break or tally that has a number."""
    return StandingsTable(lines, extra_columns=_extra_columns(_further(lines, event)))


def standings_html(lines: Sequence[Line], event: Tournament) -> SafeString:
    """The same table, ten times as fast as django-tables2 renders it: 2,048 rows must fit in one request."""
    head, cells = _layout(_further(lines, event), get_language())
    rows = (f'<tr class="{line.tone}">{"".join(cell(line) for cell in cells)}</tr>\n' for line in lines)
    return mark_safe(f'<table class="table standings">{head}\n<tbody>{"".join(rows)}</tbody></table>')


def _further(lines: Sequence[Line], event: Tournament) -> Headings:
    names = [name for name in (lines[0].row.values if lines else ()) if name not in SHOWN_ALREADY]
    return tuple((name, capfirst(name_of(name, event))) for name in names)


def _extra_columns(further: Headings) -> list[tuple[str, Column]]:
    # On a phone, the first of them takes the place of the record.
    return [
        (name, NumberColumn(heading, f"row__values__{name}", "wide-only" if index else "further"))
        for index, (name, heading) in enumerate(further)
    ]


@lru_cache(maxsize=64)
def _layout(further: Headings, language: str) -> tuple[SafeString, list[Callable[[Line], str]]]:
    """The head of a table, and for each column a function that writes a line's cell."""
    columns = list(StandingsTable([], extra_columns=_extra_columns(further)).columns)
    headings = format_html_join("", '<th scope="col" class="{}">{}</th>', ((c.column.css, c.header) for c in columns))
    return format_html("<thead><tr>{}</tr></thead>", headings), [_cell_of(column) for column in columns]


def _cell_of(bound: Any) -> Callable[[Line], str]:
    """The player's cell escapes what users typed, and every other holds only numbers."""
    opening, render, resolve = f'<td class="{bound.column.css}">', bound.render, bound.accessor.resolve
    if bound.name == "player":
        return lambda line: f"{opening}{render(line)}</td>"
    return lambda line: f"{opening}{render(resolve(line))}</td>"
