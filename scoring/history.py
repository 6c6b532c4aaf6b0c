"""Everything that was ever written on a sheet, in words."""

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


def history(sheet: Sheet, reading: Reading, names: Names) -> list[Told]:
    entries = list(sheet.entries.all())
    start = sheet.start()
    told: list[Told] = []
    for entry in entries:
        if entry.kind in (Kind.UNDO, Kind.STRIKE) and entry.replaces:
            verb = _("Undid: %s") if entry.kind == Kind.UNDO else _("Struck out: %s")
            told.append(Told(entry, verb % told[entry.replaces - 1].text, stands=True))
            continue
        standing = reading.line(entry.number)
        # One that no longer counts is told as it read when it was written.
        line = (
            standing if standing and not standing.problem else fold(start, entries[: entry.number]).line(entry.number)
        )
        text = describe(sheet, line, names) if line else entry.kind
        told.append(Told(entry, _("Corrected to: %s") % text if entry.replaces else text, stands=standing is not None))
    return told
