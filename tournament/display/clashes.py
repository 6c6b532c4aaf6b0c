"""An entry that differs from the sheet, beside the sheet as it would be either way."""

from dataclasses import dataclass

from games.errors import RuleError
from scoring.fold import Kind, State
from scoring.history import Told
from scoring.merging import Merge, Way
from scoring.models import Entry
from scoring.writing import Draft, try_out
from tournament.display.sheets import SheetDisplay


@dataclass(frozen=True)
class Option:
    """One way of saving it: the entry in words and the match after it, or why the rules refuse it."""

    way: Way
    text: str = ""
    state: State | None = None
    uncounted: int = 0
    problem: str = ""


@dataclass(frozen=True)
class Clash:
    twin: Entry | None
    theirs: list[Told]
    options: list[Option]

    @property
    def is_addition(self) -> bool:
        """Mine would replace nothing, so both accounts may be right."""
        return self.options[0].way is Way.ADD and self.options[0].state is not None

    @classmethod
    def of(cls, shown: SheetDisplay, merge: Merge, missed: list[Entry]) -> "Clash":
        theirs = shown.news([merge.twin] if merge.twin else missed)
        first, *others = [_option(shown, way, draft) for way, draft in merge.drafts.items()] or [Option(Way.REPLACE)]
        return cls(merge.twin, theirs, [first, *(each for each in others if each.state)])


def _option(shown: SheetDisplay, way: Way, draft: Draft) -> Option:
    try:
        entry, reading = try_out(shown.sheet, draft)
    except RuleError as error:
        return Option(way, problem=shown.scorer.explain(error))
    if entry.kind in (Kind.UNDO, Kind.STRIKE) or not (line := reading.line(entry.number)):
        text = shown.tell(entry).text
    else:
        text = shown.row(line).text
    return Option(way, text, reading.state, sum(each.problem is not None for each in reading.lines))
