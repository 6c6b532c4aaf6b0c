"""An event's lists as rows for other programs. The headings are the same in every language."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models.functions import Coalesce

from games.result import Ending
from scoring.fold import fold
from scoring.games import scorer_for
from scoring.history import describe
from scoring.league import Meeting
from scoring.models import Entry, Sheet
from scoring.spreadsheets import csv_file, xlsx_file
from scoring.spreadsheets.results import ANNULLED
from scoring.spreadsheets.standings import standing
from scoring.spreadsheets.writer import Cell
from tournament.announcement.display import answers
from tournament.models import Group, Match, Seat, Slot, Tournament
from tournament.models.matches import IN_ORDER_OF_PLAY
from tournament.standings import Standing, standings_of

Row = Mapping[str, Any]

WHERE = ("stage", "group", "round", "match")
SHEETS_AT_ONCE = 500
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}


@dataclass(frozen=True)
class Export:
    key: str
    rows: Callable[[Tournament], Iterator[Row]]
    # What heads a list with no rows yet.
    headings: Sequence[str]

    def file(self, event: Tournament, extension: str) -> bytes:
        rows = list(self.rows(event))
        if extension == "json":
            return json.dumps(rows, ensure_ascii=False, indent=2).encode()
        # Stages may differ in their tie-breaks and their numbers of seats.
        headings = list(dict.fromkeys(key for row in rows for key in row) or self.headings)
        cells: list[Sequence[Cell]] = [headings, *([_cell(row.get(key)) for key in headings] for row in rows)]
        return csv_file(cells) if extension == "csv" else xlsx_file(self.key, cells)


def _cell(value: Cell | dict[str, Any]) -> Cell:
    return json.dumps(value, ensure_ascii=False, sort_keys=True) if isinstance(value, dict) else value


def players(event: Tournament) -> Iterator[Row]:
    """Those who hold a place in the first stage."""
    slots = Slot.objects.filter(group__stage__tournament=event, group__stage__number=1)
    for slot in slots.select_related("player", "group__stage").order_by("player__seed"):
        if player := slot.player:
            group = slot.group.name if slot.group.stage.group_count > 1 else ""
            yield {"seed": player.seed, "player": player.name, "note": player.note, "group": group}


def standings(event: Tournament) -> Iterator[Row]:
    for found in _standings(event):
        group, name = found.group, str(found.group)
        for row in found.ranked_rows:
            yield {"stage": group.stage.number, **standing(name, found.players[row.player].name, row)}


def results(event: Tournament) -> Iterator[Row]:
    """A row for each match or, if any table seats more than two, for each seat."""
    listed = list(_matches_and_results(event))
    by_seat = any(len(names) > 2 for _place, names, _result, _ending in listed)
    for where, names, result, ending in listed:
        blank = [None] * len(names)
        seats = {
            "player": names,
            "score": result.scores if result else blank,
            "place": result.places if result else blank,
        }
        if by_seat:
            for seat in range(len(names)):
                yield where | {key: values[seat] for key, values in seats.items()} | {"ending": ending}
        else:
            yield where | _numbered(seats, 2) | {"ending": ending}


def _matches_and_results(event: Tournament) -> Iterator[tuple[dict[str, Any], list[str], Meeting[int] | None, str]]:
    """Every match whose players are known, and each bye that counts in the standings. From plain rows, for speed."""
    everyone = _standings(event)
    groups = {found.group.pk: (found.stage.number, str(found.group)) for found in everyone}
    counted = {each.pk: each.meeting for found in everyone for each in found.matches if each.meeting}
    annulled = {each.pk for found in everyone for each in found.matches if not found.annulled.isdisjoint(each.players)}
    name = Coalesce("seats__played_by__name", "seats__player__name")
    matches = Match.objects.filter(group__in=groups).current().order_by(*IN_ORDER_OF_PLAY, "seats__index")
    seats = matches.values_list(name, "pk", "group", "round", "number", "status", "sheet__ending")
    for (pk, group, round_, number, status, ending), rows in groupby(seats, itemgetter(slice(1, None))):
        where = dict(zip(WHERE, (*groups[group], round_, number), strict=True))
        names = [row[0] for row in rows if row[0]]
        if meeting := counted.get(pk):
            yield where, names, meeting, ANNULLED if pk in annulled else ending or Ending.PLAYED.value
        elif status in Match.SCORABLE:
            yield where, names, None, ""


def hands(event: Tournament) -> Iterator[Row]:
    """Each line that stands on a sheet. `total` is not headed `score`, so that this cannot pass for results."""
    groups = Group.objects.filter(stage__tournament=event).select_related("stage")
    named = {group.pk: (group.stage.number, str(group)) for group in groups}
    begun = Match.objects.of(event).current().filter(sheet__is_begun=True)
    listed = list(begun.values_list("sheet", "group", "round", "number"))
    for first in range(0, len(listed), SHEETS_AT_ONCE):
        batch = listed[first : first + SHEETS_AT_ONCE]
        sheets = _sheets([row[0] for row in batch])
        for pk, group, round_, number in batch:
            where = dict(zip(WHERE, (*named[group], round_, number), strict=True))
            # A correction may have removed the match meanwhile.
            for line in _lines(*sheets[pk]) if pk in sheets else ():
                yield where | line


def _sheets(keys: list[int]) -> dict[int, tuple[Sheet, list[Any], list[str]]]:
    """Each with its entries and its players' names. From plain rows, for speed."""
    entries, names = defaultdict(list), defaultdict(list)
    columns = "sheet", "number", "kind", "data", "heading", "replaces"
    for entry in Entry.objects.filter(sheet__in=keys).values_list(*columns, named=True):
        entries[entry.sheet].append(entry)
    seats = Seat.objects.filter(match__sheet__in=keys)
    for sheet, name in seats.values_list("match__sheet", Coalesce("played_by__name", "player__name")):
        names[sheet].append(name or "")
    sheets = Sheet.objects.filter(pk__in=keys).only("game", "rules", "equipment", "seats", "needs_winner")
    return {sheet.pk: (sheet, entries[sheet.pk], names[sheet.pk]) for sheet in sheets}


def _lines(sheet: Sheet, entries: list[Any], names: list[str]) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(fold(sheet.start(), entries).lines, 1):
        entry, before, after = line.entry, line.before.scores, line.after.scores
        gains = [now - then for then, now in zip(before, after, strict=True)]
        text = describe(sheet, line, names)
        problem = scorer_for(sheet.game).explain(line.problem) if line.problem else ""
        told = {"line": number, "kind": entry.kind, "text": text, "problem": problem, "data": entry.data}
        yield told | _numbered({"player": names, "gain": gains, "total": after}, len(after))


def _standings(event: Tournament) -> list[Standing]:
    return standings_of(Group.objects.filter(stage__tournament=event))


def _numbered(columns: Mapping[str, Sequence[Any]], seats: int) -> dict[str, Any]:
    return {
        f"{key}{seat + 1}": values[seat] if seat < len(values) else None
        for key, values in columns.items()
        for seat in range(seats)
    }


EXPORTS = {
    export.key: export
    for export in (
        Export("standings", standings, ("stage", "group", "rank", "player")),
        Export("results", results, (*WHERE, "player1", "player2", "score1", "score2")),
        Export("hands", hands, (*WHERE, "line", "kind", "text")),
        Export("players", players, ("seed", "player", "note", "group")),
        Export("answers", answers.export_rows, answers.EXPORT_HEADINGS),
    )
}
