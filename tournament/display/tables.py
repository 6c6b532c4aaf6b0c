"""The standings table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scoring.league import Row, plain_number
from tournament.display.tiebreaks import name_of, signed
from tournament.models import Player, Tournament

# On a phone, one further column takes the place of the record.
FURTHER = {"cell": {"class": "further"}}
WIDE_ONLY = {"cell": {"class": "wide-only"}}


@dataclass(frozen=True)
class Line:
    row: Row[int]
    player: Player
    url: str
    # Such as "Qualified". Words, so that the row's colour is not the only sign.
    mark: str = ""
    tone: str = ""


class NumberColumn(tables.Column):  # type: ignore[misc]
    def render(self, value: Fraction | int) -> int | float:
        return plain_number(value)


class StandingsTable(tables.Table):  # type: ignore[misc]
    rank = tables.Column(pgettext_lazy("column", "#"), "row__rank")
    player = tables.Column(_("Player"), attrs={"cell": {"class": "name"}})
    played = tables.Column(pgettext_lazy("column", "Played"), "row__played", attrs=WIDE_ONLY)
    record = tables.Column(pgettext_lazy("column", "W-D-L"), "row", attrs={"cell": {"class": "record"}})
    scored = NumberColumn(pgettext_lazy("column", "For"), "row__scored", attrs=WIDE_ONLY)
    conceded = NumberColumn(pgettext_lazy("column", "Against"), "row__conceded", attrs=WIDE_ONLY)
    difference = tables.Column(pgettext_lazy("column", "Diff"), "row__difference")
    points = NumberColumn(pgettext_lazy("column", "Pts"), "row__points", attrs={"cell": {"class": "points"}})

    class Meta:
        orderable = False
        template_name = "public/_table.html"
        attrs = {"class": "table standings"}
        row_attrs = {"class": lambda record: record.tone or None}
        sequence = ("...", "points")

    def render_player(self, record: Line) -> SafeString:
        link = format_html('<a href="{}">{}</a>', record.url, record.player.name)
        mark = format_html(' <span class="mark-{}">{}</span>', record.tone, record.mark) if record.mark else ""
        note = format_html("<small>{}</small>", record.player.note) if record.player.note else ""
        return format_html("{}{}{}", link, mark, note)

    def render_record(self, value: Row[int]) -> str:
        return f"{value.won}-{value.drawn}-{value.lost}"

    def render_difference(self, value: Fraction) -> str:
        return signed(value)


def standings_table(lines: Sequence[Line], event: Tournament) -> Any:
    """With a column for each further tie-break or tally that has a number."""
    further = [name for name in (lines[0].row.values if lines else ()) if name not in ("difference", "scored", "wins")]
    columns = [
        (name, NumberColumn(name_of(name, event), f"row__values__{name}", attrs=WIDE_ONLY if index else FURTHER))
        for index, name in enumerate(further)
    ]
    return StandingsTable(lines, extra_columns=columns)
