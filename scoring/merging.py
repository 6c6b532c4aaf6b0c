"""Two accounts of one match, compared entry by entry like a diff. It reads no database and writes nothing.

"Mine" is the entry that a phone has just sent. "Theirs" is whatever the sheet holds that this phone has not seen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from uuid import UUID

from games.contract import ScoredMatch
from games.errors import RuleError
from scoring.fold import Kind, Line, Reading, State, fold, heading_of, not_undone, step
from scoring.headings import word_of
from scoring.models import Entry
from scoring.writing import Draft

ENDINGS = (Kind.TOTALS, Kind.STOP, Kind.FORFEIT, Kind.DECISION)


@dataclass(frozen=True)
class Claim:
    """What a phone says that its entry is, and how much of the sheet it had seen."""

    kind: str
    # The sheet's version on its page, and the entries that it has made or accepted since.
    follows: UUID
    also: frozenset[UUID] = frozenset()
    # Such as "hand:3". A bare word, or none, is completed from what the phone had seen.
    heading: str = ""
    # The number of the entry that it corrects, and the id of the one that an undo takes back.
    replaces: int | None = None
    undoes: UUID | None = None


class Verdict(Enum):
    SAME = auto()
    MINE_ONLY = auto()
    # A person must choose.
    DIFFERENT = auto()


class Way(StrEnum):
    """How mine can go on the sheet."""

    REPLACE = "replace"
    ADD = "add"


@dataclass(frozen=True)
class Merge:
    verdict: Verdict
    # Their account of the same thing, if they have one.
    twin: Entry | None = None
    # What to write for each way. The rules may still refuse it.
    drafts: Mapping[Way, Draft] = field(default_factory=dict)


class Comparison:
    def __init__(self, start: ScoredMatch, entries: Sequence[Entry], reading: Reading, claim: Claim) -> None:
        """`reading` is the fold of `entries`."""
        self.start, self.entries, self.reading, self.claim = start, entries, reading, claim
        shown = next((entry.number for entry in entries if entry.uuid == claim.follows), 0)
        self._unseen = {entry.number for entry in entries[shown:] if entry.uuid not in claim.also}
        # To have seen a correction is to have seen what it corrects.
        for entry in reversed(entries[shown:]):
            if entry.replaces and entry.number not in self._unseen:
                self._unseen.discard(entry.replaces)
        self.theirs = [entry for entry in entries if entry.number in self._unseen]

    @cached_property
    def heading(self) -> str:
        """What mine is, in the numbering of the phone that sent it."""
        seen, claim = self._as_seen, self.claim
        if claim.replaces and (corrected := seen.line(claim.replaces)):
            return _heading(corrected)
        due = heading_of(seen.state, claim.kind)
        return due if claim.heading in ("", word_of(due)) else claim.heading

    @cached_property
    def rival(self) -> Line | None:
        """The line that stands where mine belongs."""
        if self.claim.kind == Kind.UNDO:
            return None
        if self.claim.replaces:
            return self._line_in_place_of(self.claim.replaces) or self._their_line_headed_as_mine()
        if self._is_renumbered:
            same_sort = (line for line in self._their_lines if word_of(_heading(line)) == word_of(self.heading))
            return next(same_sort, None) or self._their_ending()
        seen = None if self.is_due else self._last_headed_as_mine(self.reading.lines)
        return self._their_line_headed_as_mine() or seen or self._their_ending()

    @property
    def state(self) -> State:
        """The match just before mine, which decides what fields its form has."""
        if self.rival:
            return self.rival.before
        if self.claim.replaces and (corrected := self._as_seen.line(self.claim.replaces)):
            return corrected.before
        fits_as_seen = heading_of(self._as_seen.state, self.claim.kind) == self.heading
        return self._as_seen.state if fits_as_seen else self.reading.state

    def merge(self, mine: Draft, is_summary: bool = False) -> Merge:
        """A summary, such as a hand by its points, is the same as any other kind of account with the same outcome."""
        mine = replace(mine, replaces=None, heading="")
        if mine.kind == Kind.UNDO:
            return self._undo(mine)
        if self.rival:
            return self._beside(self.rival, mine, is_summary)
        if mine.kind == Kind.STRIKE and self.theirs:
            return Merge(Verdict.SAME, self.theirs[-1])
        if mine.kind == Kind.TOTALS and self.theirs and self._ends_alike(mine):
            return Merge(Verdict.SAME, self.theirs[-1])
        if self.claim.replaces and not self.theirs:
            return Merge(Verdict.MINE_ONLY, drafts={Way.ADD: replace(mine, replaces=self.claim.replaces)})
        if self._would_have_ended_play(mine):
            return Merge(Verdict.DIFFERENT, drafts={Way.REPLACE: replace(mine, kind=Kind.STOP, data={})})
        is_clear = self.is_due and not (self.claim.replaces or self._have_they_played_on or self._ends_unseen_totals)
        return Merge(Verdict.MINE_ONLY if is_clear else Verdict.DIFFERENT, drafts={Way.ADD: mine})

    def _beside(self, rival: Line, mine: Draft, is_summary: bool) -> Merge:
        number = rival.entry.number
        twin, drafts = self.entries[number - 1], {Way.REPLACE: replace(mine, replaces=number)}
        if number == self.claim.replaces:
            return Merge(Verdict.MINE_ONLY, drafts=drafts)
        may_be_another = _is_play(rival) or mine.kind == twin.kind == Kind.FORFEIT
        if may_be_another and not self.claim.replaces and not self.reading.state.result:
            drafts[Way.ADD] = mine
        # A hand that this phone has already seen is not another account of the one that it sends now.
        is_same = number in self._unseen and not self._is_renumbered and _agree(rival, mine, is_summary)
        return Merge(Verdict.SAME if is_same else Verdict.DIFFERENT, twin, drafts)

    def _undo(self, mine: Draft) -> Merge:
        named = next((entry for entry in self.entries if entry.uuid == self.claim.undoes), None)
        target = named or next(reversed(not_undone(self._seen)), None)
        if target is None:
            return Merge(Verdict.MINE_ONLY if not self.theirs else Verdict.DIFFERENT, drafts={Way.ADD: mine})
        in_force = not_undone(self.entries)
        if target is next(reversed(in_force), None):
            # If mine was never written because theirs was the same, this would take back theirs.
            is_mine = named is not None or self.claim.undoes is None
            return Merge(Verdict.MINE_ONLY if is_mine else Verdict.DIFFERENT, drafts={Way.REPLACE: mine})
        line = self._line_in_place_of(target.number)
        if target not in in_force or (line is None and target.kind != Kind.STRIKE):
            return Merge(Verdict.SAME, self._removal_of(target.number))
        if line is None:
            return Merge(Verdict.DIFFERENT)
        # An undo reaches only the latest entry. This one is struck out, or what it had corrected is put back.
        earlier = self.entries[target.replaces - 1] if target.replaces else None
        kind, data = (earlier.kind, earlier.data) if earlier else (Kind.STRIKE, {})
        return Merge(
            Verdict.DIFFERENT, drafts={Way.REPLACE: replace(mine, kind=kind, data=data, replaces=line.entry.number)}
        )

    def _removal_of(self, number: int) -> Entry:
        removals = [entry for entry in self.entries if entry.kind in (Kind.UNDO, Kind.STRIKE)]
        return [entry for entry in removals if self._origin(entry.number) == self._origin(number)][-1]

    @cached_property
    def _seen(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.number not in self._unseen]

    @cached_property
    def _as_seen(self) -> Reading:
        return fold(self.start, self._seen) if self.theirs else self.reading

    @cached_property
    def _their_lines(self) -> list[Line]:
        """What they have added. Their corrections of what this phone had seen simply stand."""
        seen = {self._origin(entry.number) for entry in self._seen}
        counted = (line for line in self.reading.lines if not line.problem)
        return [line for line in counted if self._origin(line.entry.number) not in seen]

    @property
    def is_due(self) -> bool:
        return self.heading == heading_of(self.reading.state, self.claim.kind)

    @property
    def _have_they_played_on(self) -> bool:
        """Mine was entered without knowing of play, or of an end, that is on the sheet."""
        if self.theirs and self.reading.state.result != self._as_seen.state.result:
            return True
        return any(_is_play(line) or line.before.scores != line.after.scores for line in self._their_lines)

    @property
    def _ends_unseen_totals(self) -> bool:
        return self.claim.kind in (Kind.STOP, Kind.TOTALS) and self.reading.state.scores != self._as_seen.state.scores

    def _would_have_ended_play(self, mine: Draft) -> bool:
        """Mine is a call, such as "last hand", whose hand they have entered since. Saved now, it would add a hand."""
        if self.claim.replaces or self.reading.state.result or not self._their_lines:
            return False
        latest = self._their_lines[-1]
        if latest is not self.reading.lines[-1] or heading_of(latest.before, mine.kind) != self.heading:
            return False
        called = _after(latest.before, mine)
        played = called and _after(called, replace(mine, kind=latest.entry.kind, data=dict(latest.entry.data)))
        stopped = _after(latest.after, replace(mine, kind=Kind.STOP, data={}))
        if not (played and stopped) or self.is_due or not (played.result or played.match.is_level):
            return False
        return played.result == stopped.result

    @cached_property
    def _is_renumbered(self) -> bool:
        """They have struck out an earlier hand, say, so that the two phones count differently."""
        if not any(entry.replaces for entry in self.theirs):
            return False
        now = {self._origin(line.entry.number): _heading(line) for line in self.reading.lines if _is_play(line)}
        then = {self._origin(line.entry.number): _heading(line) for line in self._as_seen.lines if _is_play(line)}
        return any(now[origin] != then[origin] for origin in now.keys() & then.keys())

    def _their_line_headed_as_mine(self) -> Line | None:
        return self._last_headed_as_mine(self._their_lines)

    def _last_headed_as_mine(self, lines: Sequence[Line]) -> Line | None:
        return next((line for line in reversed(lines) if not line.problem and _heading(line) == self.heading), None)

    def _their_ending(self) -> Line | None:
        endings = (line for line in reversed(self._their_lines) if line.entry.kind in ENDINGS and line.after.result)
        return next(endings, None)

    def _ends_alike(self, mine: Draft) -> bool:
        state = self.reading.state
        after = _after(state, mine)
        return bool(state.result and after and _outcome(after) == _outcome(state))

    def _line_in_place_of(self, number: int) -> Line | None:
        """That entry's line, or the line of whatever has corrected it."""
        if number > len(self.entries):
            return None
        origin = self._origin(number)
        return next((line for line in self.reading.lines if self._origin(line.entry.number) == origin), None)

    def _origin(self, number: int) -> int:
        """The first entry of a chain of corrections."""
        while replaced := self.entries[number - 1].replaces:
            number = replaced
        return number


def _heading(line: Line) -> str:
    return heading_of(line.before, line.entry.kind)


def _is_play(line: Line) -> bool:
    """A hand or a game: the count has moved on after it."""
    return _heading(line) != heading_of(line.after, line.entry.kind)


def _agree(theirs: Line, mine: Draft, is_summary: bool) -> bool:
    after = _after(theirs.before, mine)
    if after is None:
        return False
    if mine.kind == theirs.entry.kind:
        return after == theirs.after
    return is_summary and _is_play(theirs) and _standing(after) == _standing(theirs.after)


def _after(state: State, draft: Draft) -> State | None:
    try:
        return step(state, draft.kind, draft.data)
    except RuleError:
        return None


def _outcome(state: State) -> object:
    return state.result and (state.result.places, state.result.scores)


def _standing(state: State) -> dict[str, object]:
    """Everything about a match but how its latest hand was told."""
    return {name: value for name, value in vars(state.match).items() if name != "latest"}
