"""The standings table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from scoring.league import Exact, Row, plain_number
from tournament.display.tiebreaks import name_of, signed
from tournament.models import Tournament

SHOWN_ALREADY = ("difference", "scored", "wins", "place")


@dataclass(frozen=True)
class Line:
    """All that a row shows. Its HTML is cached under this object's `repr`, so it holds no model."""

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
        template_name = "public/_table.html"
        sequence = ("...", "points")

    def render_player(self, record: Line) -> SafeString:
        link = format_html('<a href="{}">{}</a>', record.url, record.name)
        mark = format_html(' <span class="mark-{}">{}</span>', record.tone, record.mark) if record.mark else ""
        note = format_html("<small>{}</small>", record.note) if record.note else ""
        return format_html("{}{}{}", link, mark, note)

    def render_record(self, value: Row[int]) -> str:
        return f"{value.won}-{value.drawn}-{value.lost}"

    def render_difference(self, value: Exact) -> str:
        return signed(value)


def standings_table(lines: Sequence[Line], event: Tournament) -> Any:
    """With a column for each further tie-break or tally that has a number."""
    further = [name for name in (lines[0].row.values if lines else ()) if name not in SHOWN_ALREADY]
    # On a phone, the first of them takes the place of the record.
    columns = [
        (
            name,
            NumberColumn(capfirst(name_of(name, event)), f"row__values__{name}", "wide-only" if index else "further"),
        )
        for index, name in enumerate(further)
    ]
    return StandingsTable(lines, extra_columns=columns)
