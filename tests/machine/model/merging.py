"""What may become of an entry that a phone sends to a sheet on which others have written meanwhile."""

from dataclasses import dataclass

from tests.machine.model.sheets import PLAY, Entry, Sheet


@dataclass(frozen=True)
class Arrival:
    typed: Entry
    # The ids of the entries that its phone had seen or sent, and the sheet as it is on arriving.
    known: frozenset
    sheet: Sheet

    @property
    def _is_new_play(self):
        return self.typed.kind in PLAY and not self.typed.replaces

    @property
    def _unseen(self):
        return [entry for entry in self.sheet.entries if entry.id not in self.known]

    @property
    def _counts_alike(self):
        """After a correction that one of them has not seen, two phones may number the hands differently."""
        return not any(entry.replaces for entry in self._unseen)

    def check_saved(self, after, choice):
        """`choice` is what the referee answered to a clash, if there was one."""
        typed, saved = self.typed, after[self.typed.id]
        if typed.kind != "undo" or not choice:
            assert saved.says == typed.says, f"Saved as something else: {typed} became {saved}"
        if not choice:
            self._check_saved_unasked(after, saved)
        elif choice == "add":
            assert saved.replaces is None or saved.kind in ("totals", "undo"), f"Not added, but put in: {saved}"
        elif self._is_new_play and self._counts_alike and self.sheet[saved.replaces].kind in PLAY:
            replaced = self.sheet[saved.replaces]
            assert replaced == self.sheet.plays.get(typed.heading), f"It replaced another hand: {typed} became {saved}"

    def _check_saved_unasked(self, after, saved):
        if self.typed.replaces:
            assert saved.replaces == self.typed.replaces, f"It acted on another entry: {self.typed} became {saved}"
        elif saved.replaces:
            assert saved.replaces in self.known, f"It overwrote an entry that its phone had not seen: {saved}"
        if self._is_new_play:
            assert after.plays.get(self.typed.heading) == saved, f"Saved as another hand: {self.typed} became {saved}"

    def check_twin(self, twin_id):
        """It was not written, because it is said to be there already."""
        typed, twin = self.typed, self.sheet[twin_id]
        if typed.kind in ("undo", "strike"):
            is_there = self.sheet[typed.replaces] not in self.sheet.lines if self._has(typed.replaces) else False
        elif typed.kind == "totals":
            is_there = typed.value == self.sheet.state.scores or typed.says == twin.says
        elif self._is_new_play:
            is_there = twin.says == typed.says and twin == self.sheet.plays.get(typed.heading) and twin in self._unseen
        else:
            is_there = twin in self.sheet.lines and self.sheet.counted[twin].after(typed) == self.sheet.counted[
                twin
            ].after(twin)
        assert is_there, f"An entry was lost: {typed} was taken for {twin}"

    def check_is_no_twin(self):
        """It was questioned or refused."""
        theirs = self.sheet.plays.get(self.typed.heading)
        if self._is_new_play and self._counts_alike and theirs in self._unseen:
            assert theirs.says != self.typed.says, f"The same hand from two phones is not one hand: {theirs}"

    def _has(self, entry_id):
        return any(entry.id == entry_id for entry in self.sheet.entries)
