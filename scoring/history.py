"""Everything that was ever written on a sheet, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.fold import Kind, Line, Reading, fold
from scoring.forms import Names
from scoring.games import scorer_for
from scoring.models import Entry, Sheet


@dataclass(frozen=True)
class Told:
    entry: Entry
    text: str
    stands: bool


def describe(sheet: Sheet, line: Line, names: Names) -> str:
    return scorer_for(sheet.game).forms[line.entry.kind].describe(line, names)


def history(sheet: Sheet, reading: Reading, names: Names, entries: Sequence[Entry] = ()) -> list[Told]:
    entries = entries or list(sheet.entries.all())
    return [tell(sheet, reading, names, entry, entries) for entry in entries]


def tell(sheet: Sheet, reading: Reading, names: Names, entry: Entry, entries: Sequence[Entry]) -> Told:
    if entry.kind in (Kind.UNDO, Kind.STRIKE) and entry.replaces:
        verb = _("Undid: %s") if entry.kind == Kind.UNDO else _("Struck out: %s")
        return Told(entry, verb % tell(sheet, reading, names, entries[entry.replaces - 1], entries).text, stands=True)
    line = standing = reading.line(entry.number)
    if standing is None or standing.problem:
        # One that no longer counts is told as it read when it was written.
        line = fold(sheet.start(), entries[: entry.number]).line(entry.number)
    text = describe(sheet, line, names) if line else entry.kind
    return Told(entry, _("Corrected to: %s") % text if entry.replaces else text, stands=standing is not None)
