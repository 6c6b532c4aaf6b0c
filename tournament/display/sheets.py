"""One match's sheet, for referees and for the public."""

from dataclasses import dataclass
from functools import cached_property

from games import contract
from scoring.fold import Kind, Line, Reading, fold, not_undone
from scoring.games import scorer_for
from scoring.history import Told, describe, history, tell
from scoring.models import Entry
from scoring.offline import Sum, sums_for
from tournament.digests import fingerprint
from tournament.models import Match

# Of what others have written, a phone is told only the latest.
MOST_NEWS = 4


@dataclass(frozen=True)
class Row:
    line: Line
    text: str
    # Why it does not count, if it does not.
    problem: str
    topic: str

    @property
    def corrected_by(self) -> str:
        """The kind of entry that corrects it."""
        return self.line.entry.kind if self.topic else Kind.STRIKE


class SheetDisplay:
    def __init__(self, match: Match, entries: list[Entry] | None = None, reading: Reading | None = None) -> None:
        """A caller who has the entries, or their fold as well, saves the work of getting them."""
        self.match = match
        self.sheet = match.sheet
        self.scorer = scorer_for(self.sheet.game)
        self.names = match.names
        self.entries = list(self.sheet.entries.all()) if entries is None else entries
        self.reading = reading or fold(self.start, self.entries)
        self.state = self.reading.state

    @cached_property
    def start(self) -> contract.ScoredMatch:
        return self.sheet.start()

    @property
    def seating(self) -> str:
        """Tells this sheet with these players from any other."""
        return fingerprint(self.sheet.pk, [seat.played_by_id or seat.player_id for seat in self.match.seats.all()])[:16]

    @cached_property
    def sums(self) -> dict[str, Sum]:
        return sums_for(self.sheet.game, self.state, self.names)

    @property
    def rules(self) -> list[tuple[str, str]]:
        return self.scorer.rules_form.summary(self.sheet.rules)

    @cached_property
    def rows(self) -> list[Row]:
        return [self.row(line) for line in self.reading.lines]

    def keep_latest_rows(self, count: int) -> bool:
        """Says whether that left any out."""
        left_out = max(len(self.reading.lines) - count, 0)
        self.rows = [self.row(line) for line in self.reading.lines[left_out:]]
        return left_out > 0

    def row(self, line: Line) -> Row:
        problem = self.scorer.explain(line.problem) if line.problem else ""
        return Row(line, describe(self.sheet, line, self.names), problem, self.scorer.forms[line.entry.kind].topic)

    @property
    def uncounted(self) -> list[Row]:
        """Entries that a correction has left without effect, such as hands past the end."""
        return [self.row(line) for line in self.reading.lines if line.problem]

    @cached_property
    def history(self) -> list[Told]:
        return history(self.sheet, self.reading, self.names, self.entries)

    def tell(self, entry: Entry) -> Told:
        return tell(self.sheet, self.reading, self.names, entry, self.entries)

    def news(self, entries: list[Entry]) -> list[Told]:
        return [self.tell(entry) for entry in entries[-MOST_NEWS:]]

    @cached_property
    def undoable(self) -> Told | None:
        entries = not_undone(self.entries)
        return self.tell(self.entries[entries[-1].number - 1]) if entries else None

    def overruling(self, number: int) -> Row | None:
        """A later final score or walkover, which gives the result whatever this entry says."""
        lines = self.reading.lines
        later = lines[lines.index(line) + 1 :] if (line := self.reading.line(number)) else ()
        return next((self.row(each) for each in reversed(later) if _gives_the_result(each)), None)

    @property
    def overruled_by(self) -> Row | None:
        """The same, if an earlier entry has been corrected since, to no effect."""
        final = next((line for line in reversed(self.reading.lines) if _gives_the_result(line)), None)
        if final is None:
            return None
        since = (each for each in not_undone(self.entries) if each.number > final.entry.number and each.replaces)
        has_no_effect = any(each.kind == Kind.STRIKE or self.overruling(each.number) for each in since)
        return self.row(final) if has_no_effect and final is not self.reading.lines[0] else None


def _gives_the_result(line: Line) -> bool:
    return line.entry.kind in (Kind.TOTALS, Kind.FORFEIT) and not line.problem and line.after.result is not None
