"""What the model remembers of the day, which is whatever it will not take the product's word for."""

from dataclasses import dataclass

from tests.machine.model.events import SEATED
from tests.machine.model.sheets import Entry


@dataclass(frozen=True)
class Accepted:
    entry: Entry
    sheet_id: int
    players: tuple


class Ledger:
    def __init__(self, scenario):
        self.scenario = scenario
        self.accepted = {}
        # By sheet: the phone whose entries wait for a second look.
        self.unconfirmed = {}
        # Sheets whose clock ran, and was then cleared, each with its players.
        self.timed = set()
        self.has_chosen_to_keep = False

    def note_entry(self, phone, entry_id, match, players):
        """`players` are those whom the phone showed when the entry was typed."""
        assert entry_id not in self.accepted, f"Accepted twice: {match.sheet[entry_id]}"
        self.accepted[entry_id] = Accepted(match.sheet[entry_id], match.sheet_id, players)
        if phone.role == "organiser" or not match.sheet.lines:
            self.unconfirmed.pop(match.sheet_id, None)
        elif phone.role == "player" or self.scenario.needs_second_person:
            self.unconfirmed[match.sheet_id] = phone.name

    def note_confirmed(self, phone, seen, match):
        reporter = self.unconfirmed.pop(match.sheet_id, None)
        assert reporter not in (None, phone.name), f"{phone.name} confirmed their own result, or none: {match}"
        assert seen == match.sheet.entries, f"{phone.name} confirmed a version that was not on the screen: {match}"

    def note_clock_cleared(self, before):
        self.timed |= {
            (each.sheet_id, each.players) for each in before.matches.values() if self._on_clock(each, before)
        }

    def _on_clock(self, match, event):
        has_room = match.table or not self.scenario.tables
        return match.status in SEATED and event.clock == (match.stage, match.round) and has_room

    def is_under_way(self, match, event):
        """An event with tables began yesterday, so every call to one counts."""
        if match.status != "shelved" and any(not line.is_automatic for line in match.sheet.lines):
            return True
        is_timed = self._on_clock(match, event) or (match.sheet_id, match.players) in self.timed
        return match.status in SEATED and bool(is_timed or match.table)

    def upset(self, before, after):
        """Each match under way that a write did something to, and what."""
        for was in before.matches.values():
            if was.status == "cancelled" or not self.is_under_way(was, before):
                continue
            if (now := after.matches.get(was.id)) is None:
                yield was, "removed"
            elif now.players != was.players:
                yield was, "reseated"
            elif now.status == "cancelled":
                yield was, "cancelled"

    def check_entries(self, before, after):
        """Every accepted entry is on one sheet, once, under its own players, and nothing else is."""
        sheets = {match.sheet_id for match in after.matches.values()}
        for was in before.matches.values():
            if was.sheet_id not in sheets and all(line.is_automatic for line in was.sheet.lines):
                # A round is taken back with whatever had been undone on its sheets.
                self.accepted = {key: each for key, each in self.accepted.items() if each.sheet_id != was.sheet_id}
        found = [
            Accepted(entry, match.sheet_id, match.players)
            for match in after.matches.values()
            for entry in match.sheet.entries
            if not entry.is_automatic
        ]
        strays = set(found).symmetric_difference(self.accepted.values())
        assert not strays, f"Entries are not where they were entered: {strays}"
        assert len(found) == len(self.accepted), "An entry is on its sheet twice"

    def check_results(self, event):
        for match in event.having("ready", "playing", "reported", "finished"):
            result = match.sheet.result
            sums = (result.scores, result.places) if result else (match.sheet.state.scores, ())
            assert match.stored == (sums if match.sheet.lines else ((), ())), (
                f"Wrong sums: {match!r} {match.stored} {match.sheet} is {sums}"
            )
            allowed = self._statuses(match)
            assert match.status in allowed, f"{match} should be {' or '.join(allowed)}, not {match.status}"

    def _statuses(self, match):
        sheet = match.sheet
        if not sheet.result:
            return ["playing" if sheet.lines else "ready"]
        if match.sheet_id not in self.unconfirmed:
            return ["finished"]
        # A walkover for somebody who has left rests on nothing that a phone entered, though one may write after it.
        if sheet.result.is_walkover and sheet.lines[-1].is_automatic:
            return ["finished"] if sheet.entries[-1].is_automatic else ["finished", "reported"]
        return ["reported"]
