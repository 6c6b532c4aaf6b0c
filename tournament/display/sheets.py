"""One match's sheet, for referees and for the public."""

from dataclasses import dataclass
from functools import cached_property

from scoring.fold import Kind, Line, not_undone
from scoring.games import scorer_for
from scoring.history import Told, describe, history
from tournament.models import Match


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
    def __init__(self, match: Match) -> None:
        self.match = match
        self.sheet = match.sheet
        self.scorer = scorer_for(self.sheet.game)
        self.names = match.names
        self.reading = self.sheet.read()
        self.state = self.reading.state

    @property
    def rules(self) -> list[tuple[str, str]]:
        return self.scorer.rules_form.summary(self.sheet.rules)

    @cached_property
    def rows(self) -> list[Row]:
        return [self.row(line) for line in self.reading.lines]

    def row(self, line: Line) -> Row:
        problem = self.scorer.explain(line.problem) if line.problem else ""
        return Row(line, describe(self.sheet, line, self.names), problem, self.scorer.forms[line.entry.kind].topic)

    @property
    def uncounted(self) -> list[Row]:
        """Entries that a correction has left without effect, such as hands past the end."""
        return [row for row in self.rows if row.problem]

    @cached_property
    def history(self) -> list[Told]:
        return history(self.sheet, self.reading, self.names)

    @property
    def undoable(self) -> Told | None:
        entries = not_undone([told.entry for told in self.history])
        return self.history[entries[-1].number - 1] if entries else None
