"""From untrusted bytes to unsaved rows that refer to each other. Nothing here touches the database."""

import json
import re
from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tournament.archive import limits, values
from tournament.archive.contents import EVENT, FORMAT, TABLES, VERSION, Field, Table
from tournament.archive.errors import Damaged
from tournament.archive.pictures import check_pictures, put_back, take_out
from tournament.services.writing import Refused

# Unsaved instances by their table's name.
Rows = dict[str, list[Any]]

TABLE_OF = {table.model: table for table in TABLES}
# A JSON string, and the colon that makes it a key. It never backtracks.
STRING = re.compile(rb'("(?:[^"\\]++|\\.?)*+"?)(\s*+:)?', re.DOTALL)


def read_archive(content: bytes) -> Rows:
    content, pictures = check_size(content)
    archive = _parse(content)
    _check_keys(archive, ["format", "version", *(t.name for t in TABLES if t.since <= archive["version"])], "{}")
    _check_keys(archive[EVENT.name], EVENT.columns_in(archive["version"]), EVENT.name)
    raw = {table.name: [archive[table.name]] if table is EVENT else _list(table, archive) for table in TABLES}
    put_back(raw["pictures"], pictures)
    if sum(map(len, raw.values())) > limits.MOST_ROWS:
        raise Refused(_("The file is too large. An archive can have %d rows.") % limits.MOST_ROWS)
    rows: Rows = {table.name: [table.model() for _each in raw[table.name]] for table in TABLES}
    for table in TABLES:
        for position, (row, given) in enumerate(zip(rows[table.name], raw[table.name], strict=True), 1):
            _fill(table, row, given, rows, table.locate(position))
    check_pictures(rows["pictures"])
    return rows


def check_size(content: bytes) -> tuple[bytes, list[bytes]]:
    """Returns the archive and its pictures apart, as they are measured."""
    rest, pictures = take_out(content) if len(content) <= limits.LARGEST_FILE else (content, [])
    _check_size_of_rows(rest)
    return rest, pictures


def _check_size_of_rows(content: bytes) -> None:
    if len(content) > limits.MOST_BYTES or sum(map(content.count, (b",", b"[", b"{"))) > limits.MOST_VALUES:
        message = _("The file is too large. An archive can have %(megabytes)d MB and %(values)d values.")
        raise Refused(message % {"megabytes": limits.MOST_BYTES // 2**20, "values": limits.MOST_VALUES})
    if content.count(b"[") + content.count(b"{") > limits.MOST_CONTAINERS:
        raise Refused(_("The file is too large. An archive can have %d lists and objects.") % limits.MOST_CONTAINERS)
    keys = set()
    for string in STRING.finditer(content):
        if string[2]:
            keys.add(string[1])
            if len(keys) > limits.MOST_KEYS:
                raise Refused(_("The file is too large. An archive can have %d different keys.") % limits.MOST_KEYS)


def _parse(content: bytes) -> dict[str, Any]:
    not_an_archive = _("This is not an event's archive from MoeMoe Cup.")
    try:
        archive = json.loads(content)
    except json.JSONDecodeError as error:
        fault = _("Line %d is not JSON, or the file is cut short.") % error.lineno
        raise Refused(fault if FORMAT in error.doc[:1000] else not_an_archive) from None
    except UnicodeDecodeError as error:
        fault = _("Line %d is not UTF-8. Export the event again.") % (content.count(b"\n", 0, error.start) + 1)
        raise Refused(fault if FORMAT.encode() in content[:1000] else not_an_archive) from None
    except MemoryError:
        raise Refused(_("The file is too large for this computer's memory.")) from None
    except (ValueError, RecursionError):
        raise Refused(not_an_archive) from None
    if not isinstance(archive, dict) or archive.get("format") != FORMAT or type(archive.get("version")) is not int:
        raise Refused(not_an_archive)
    if archive["version"] > VERSION:
        raise Refused(_("This archive is from a newer release of MoeMoe Cup. Upgrade to open it."))
    if archive["version"] < 1:
        raise Refused(not_an_archive)
    return archive


def _list(table: Table, archive: dict[str, Any]) -> list[Any]:
    rows = archive.get(table.name, [])
    if not isinstance(rows, list) or len(rows) > table.most_rows:
        raise Damaged(table.name, _("It must be a list of at most %d rows.") % table.most_rows)
    # Before any row is built, because an empty one is far smaller in the file than in memory.
    columns = table.columns_in(archive["version"])
    for position, row in enumerate(rows, 1):
        _check_keys(row, columns, table.locate(position))
    return rows


def _check_keys(given: Any, known: Collection[str], where: str) -> None:
    if not isinstance(given, dict):
        raise Damaged(where, _("It must be a JSON object."))
    for name in known:
        if name not in given:
            raise Damaged(where, _("“%(name)s” is missing.") % {"name": name})
    for name in given.keys() - known:
        raise Damaged(where, _("%s does not belong here.") % repr(name[:40]))


def _fill(table: Table, row: Any, given: dict[str, Any], rows: Rows, where: str) -> None:
    if table.owner == "tournament":
        row.tournament = rows[EVENT.name][0]
    for field in (each for each in table.fields if each.name in given):
        try:
            setattr(row, field.name, _value(table, field, given[field.name], rows))
        except ValidationError as error:
            raise Damaged(f"{where}, {field.name}", " ".join(error.messages)) from None


def _value(table: Table, field: Field, value: Any, rows: Rows) -> Any:
    if value is None and (table.name, field.name) == ("sheets", "equipment"):
        return rows[EVENT.name][0].equipment
    if not field.is_relation:
        return values.read(field, value)
    if value is None and field.null:
        return None
    others = rows[TABLE_OF[field.related_model].name]  # type: ignore[index]
    return others[values.whole(value, 1, len(others)) - 1]
