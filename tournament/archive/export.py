"""From the database to an archive. The same event always gives the same bytes."""

import json
from typing import Any

from django.db import transaction
from django.db.models import F

from tournament.archive.contents import EVENT, FORMAT, TABLES, VERSION, Table
from tournament.archive.values import written
from tournament.models import Tournament

Row = dict[str, Any]


@transaction.atomic
def export_event(event: Tournament) -> bytes:
    # The lock that every write takes, so that all tables are read at one moment.
    Tournament.objects.filter(pk=event.pk).update(revision=F("revision"))
    stored = {table: _stored(table, event) for table in TABLES}
    positions = {table.model: {row["pk"]: n for n, row in enumerate(rows, 1)} for table, rows in stored.items()}
    tables = {table.name: [_row(table, row, positions) for row in rows] for table, rows in stored.items()}
    (head,) = tables.pop(EVENT.name)
    for sheet in tables["sheets"]:
        # Thousands of copies of one deck would be most of the file.
        if sheet["equipment"] and sheet["equipment"] == head["equipment"]:
            sheet["equipment"] = None
    return _text({"format": FORMAT, "version": VERSION, EVENT.name: head, **tables}).encode()


def _stored(table: Table, event: Tournament) -> list[Row]:
    rows = table.model._default_manager.filter(**{table.owner: event.pk}).order_by(*table.order.split())
    return list(rows.values("pk", *table.columns.split()))


def _row(table: Table, row: Row, positions: dict[Any, dict[int, int]]) -> Row:
    """A reference is a position in the other table, from 1."""
    return {
        field.name: positions[field.related_model][value] if field.is_relation and value else written(value)
        for field in table.fields
        for value in [row[field.name]]
    }


def _text(archive: dict[str, Any]) -> str:
    """A line for each row, so that two archives can be compared."""

    def lines(value: Any) -> str:
        if isinstance(value, list) and value:
            return "[\n" + ",\n".join(map(lines, value)) + "\n]"
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    return "{\n" + ",\n".join(f'"{name}":{lines(value)}' for name, value in archive.items()) + "\n}\n"
