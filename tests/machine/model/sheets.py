"""A score sheet: which of its entries stand, and what they come to."""

from dataclasses import dataclass, field
from functools import cached_property

from tests.machine.model.games import Ikki, MoeMoe

PLAY = ("hand", "scores")


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    # What it says: a seat, a winner and a yaku, each seat's score, or the seats that are absent.
    value: object = None
    heading: str = ""
    # The id of the entry that it corrects, strikes out or undoes.
    replaces: str | None = None
    # A walkover that followed from a withdrawal, or the undoing of one.
    is_automatic: bool = field(default=False, repr=False)

    @property
    def word(self):
        return self.heading.split(":")[0]

    @property
    def says(self):
        return self.kind, self.value


@dataclass(frozen=True)
class Sheet:
    start: MoeMoe | Ikki = field(repr=False)
    entries: tuple[Entry, ...] = ()

    def __getitem__(self, entry_id):
        [entry] = [entry for entry in self.entries if entry.id == entry_id]
        return entry

    def followed_by(self, *entries):
        return Sheet(self.start, (*self.entries, *entries))

    @cached_property
    def not_undone(self):
        undone = {entry.replaces for entry in self.entries if entry.kind == "undo"}
        return [entry for entry in self.entries if entry.kind != "undo" and entry.id not in undone]

    @cached_property
    def lines(self):
        """The entries that stand, each correction in the place of what it corrects."""
        lines = []
        for entry in self.not_undone:
            ids = [line.id for line in lines]
            if entry.replaces in ids:
                lines[ids.index(entry.replaces)] = entry
            else:
                lines.append(entry)
        return [line for line in lines if line.kind != "strike"]

    @cached_property
    def _played_through(self):
        state, found, last_play = self.start, {}, None
        for line in self.lines:
            has_lost_its_game = line.word in ("replay", "decider") and line.heading != state.due[1] and not last_play
            after = None if has_lost_its_game else state.after(line)
            if after:
                found[line], state = state, after
            if line.kind in PLAY:
                last_play = after
        return found, state

    @property
    def counted(self):
        """The lines that count, each with the match as it found it."""
        return self._played_through[0]

    @property
    def state(self):
        return self._played_through[1]

    @property
    def result(self):
        return self.state.result

    @property
    def plays(self):
        """The hands or games that count, by the heading that each has now."""
        return {state.due[1]: line for line, state in self.counted.items() if line.kind in PLAY}
