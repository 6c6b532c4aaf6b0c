"""Appending to a sheet. The caller holds the transaction and the lock."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from games.errors import Illegal, RuleError
from scoring import headings
from scoring.fold import Kind, Line, Reading, State, entered_as, fold, heading_of, not_undone, standing, vetted
from scoring.models import Entry, Sheet

MOST_ENTRIES = 500
# The columns of a sheet that follow from its entries.
SUMS = ("version", "is_begun", "is_level", "scores", "places", "tallies", "ending")


@dataclass(frozen=True)
class Draft:
    """An entry as a client sends it."""

    kind: str
    data: dict[str, Any]
    # The sheet's version when the client last saw it.
    follows: UUID
    uuid: UUID = field(default_factory=uuid4)
    replaces: int | None = None
    # What the client takes it to be. Without one, it is whatever the sheet is due.
    heading: str = ""


class Stale(Exception):
    """The sheet changed after the client last saw it."""

    def __init__(self, missed: list[Entry]) -> None:
        super().__init__()
        self.missed = missed


def is_repeat(sheet: Sheet, draft: Draft) -> bool:
    """Whether this very entry is already there. The same id with other contents is a stale form, not a retry."""
    entry = sheet.entries.filter(uuid=draft.uuid).first()
    if entry is None:
        return False
    if entry.kind == draft.kind and draft.replaces in (None, entry.replaces) and _says_the_same(sheet, entry, draft):
        return True
    raise Stale(list(sheet.entries.filter(number__gte=entry.number)))


def _says_the_same(sheet: Sheet, entry: Entry, draft: Draft) -> bool:
    """An entry is stored with what it implied spelled out, which its retry lacks."""
    if entry.data == draft.data:
        return True
    line = fold(sheet.start(), list(sheet.entries.all())[: entry.number]).line(entry.number)
    try:
        return line is not None and entry.data == vetted(line.before, draft.kind, draft.data)
    except RuleError:
        return False


def reading_before(sheet: Sheet, uuid: UUID) -> Reading | None:
    """The sheet as this entry found it, if the entry is there. A retry must be read as it was the first time."""
    entries = list(sheet.entries.all())
    return next((fold(sheet.start(), entries[: each.number - 1]) for each in entries if each.uuid == uuid), None)


def require_fresh(sheet: Sheet, follows: UUID) -> None:
    if follows != sheet.version:
        entries = list(sheet.entries.all())
        seen = next((entry.number for entry in entries if entry.uuid == follows), 0)
        raise Stale(entries[seen:])


def append(sheet: Sheet, draft: Draft, author: str) -> Entry:
    """Raises Stale, or a RuleError if the entry itself is wrong. It may leave later entries with problems."""
    was_begun = sheet.is_begun
    entry, _reading = next_entry(list(sheet.entries.all()), sheet, draft, author)
    entry.save()
    sheet.save(update_fields=SUMS if was_begun else None)
    return entry


def next_entry(
    entries: list[Entry], sheet: Sheet, draft: Draft, author: str, so_far: Reading | None = None
) -> tuple[Entry, Reading]:
    """As `append`, given the sheet's entries and perhaps their fold. The caller saves the entry and the SUMS."""
    require_fresh(sheet, draft.follows)
    entry, reading = _try_after(entries, sheet, draft, so_far)
    entry.author = author
    _keep(sheet, reading, version=entry.uuid)
    return entry, reading


def first_entry(sheet: Sheet, draft: Draft, author: str) -> Entry:
    """As `next_entry`, on a sheet that is known to be blank."""
    entry, reading = _try_after([], sheet, draft)
    entry.author = author
    _keep(sheet, reading, version=entry.uuid)
    return entry


def try_out(sheet: Sheet, draft: Draft) -> tuple[Entry, Reading]:
    """The entry that a draft would become, and the sheet with it. Nothing is saved."""
    return _try_after(list(sheet.entries.all()), sheet, draft)


def _try_after(
    entries: list[Entry], sheet: Sheet, draft: Draft, so_far: Reading | None = None
) -> tuple[Entry, Reading]:
    if len(entries) >= MOST_ENTRIES:
        raise Illegal("sheet_full", most=MOST_ENTRIES)
    entry = Entry(sheet=sheet, uuid=draft.uuid, number=len(entries) + 1, kind=draft.kind, data=draft.data)
    so_far = so_far or fold(sheet.start(), entries)
    entry.replaces = _target(draft, entries, so_far)
    target = so_far.line(entry.replaces) if entry.replaces else None
    before = target.before if target else so_far.state
    entry.heading = _heading(draft, before, target)
    entry.data = dict(vetted(before, draft.kind, draft.data))
    reading = fold(sheet.start(), [*entries, entry]) if entry.replaces else so_far.followed_by(entry)
    if (line := reading.line(entry.number)) and line.problem:
        raise line.problem
    return entry, reading


def _heading(draft: Draft, before: State, target: Line | None) -> str:
    """What the entry is, which must be what it was sent as. A correction is whatever its target was."""
    due = heading_of(before, draft.kind)
    if draft.kind in tuple(Kind) or before.result:
        return due
    if draft.heading:
        headings.require_as_sent(draft.heading, due)
    if target and target.entry.kind not in tuple(Kind) and (kept := entered_as(target.entry)):
        headings.require_word(kept, due)
        return kept
    return due


def _target(draft: Draft, entries: list[Entry], so_far: Reading) -> int | None:
    if draft.kind == Kind.UNDO:
        if not (undoable := not_undone(entries)):
            raise Illegal("nothing_to_undo")
        return undoable[-1].number
    if draft.replaces is None and draft.kind == Kind.TOTALS:
        # A second final score is a correction of the first.
        return next((last.number for last in list(standing(entries))[-1:] if last.kind == Kind.TOTALS), None)
    if draft.replaces is None and draft.kind != Kind.STRIKE:
        return None
    if draft.replaces is None or so_far.line(draft.replaces) is None:
        raise Illegal("no_such_entry")
    return draft.replaces


def _keep(sheet: Sheet, reading: Reading, version: UUID) -> None:
    result = reading.state.result
    sheet.version = version
    sheet.is_begun = bool(reading.lines)
    sheet.is_level = result is None and reading.state.match.is_level
    sheet.scores = list(reading.state.scores) if sheet.is_begun else []
    sheet.places = list(result.places) if result else []
    sheet.tallies = {name: list(values) for name, values in result.tallies.items()} if result else {}
    sheet.ending = result.ending if result else ""
