"""An event at one moment: what is on its sheets, who sits where, and what the organiser has ruled."""

from dataclasses import dataclass, field

from tests.machine.model.sheets import Sheet

BRACKETS = ("knockout", "double_elimination")
SEATED = ("ready", "playing", "reported")
OPEN = ("waiting", *SEATED)


@dataclass(frozen=True)
class Match:
    id: int
    stage: int
    group: str
    round: int
    part: str
    # By seat. None for a seat that is empty.
    players: tuple
    status: str
    table: int | None
    sheet_id: int
    sheet: Sheet = field(repr=False)
    # The product's own sums, which the model only checks.
    stored: tuple = field(repr=False)

    def __str__(self):
        return " – ".join(filter(None, self.players))

    @property
    def is_listed(self):
        return self.status not in ("proposed", "shelved")


@dataclass(frozen=True)
class Group:
    stage: int
    name: str
    format: str
    # How many go through. None in the last stage.
    advance: int | None
    rounds: int
    players: tuple
    matches: tuple[Match, ...]
    # Who left the event while in this group, and those of them whose matches do not count.
    left: frozenset
    annulled: frozenset
    # Who left only after a bye in the final had made them its winner.
    left_as_winner: frozenset
    # Recorded orders, the newest first.
    lots: tuple
    penalties: tuple


@dataclass(frozen=True)
class Event:
    # Each player's number and status, by name.
    numbers: dict
    statuses: dict
    groups: tuple[Group, ...]
    matches: dict[int, Match]
    # The stage and round that it runs for.
    clock: tuple | None
    champion: str | None
    # Somebody plays on although a corrected result says otherwise.
    has_kept: bool

    def having(self, *statuses):
        return [match for match in self.matches.values() if match.status in statuses]

    def players(self, *statuses):
        return [name for name, status in self.statuses.items() if status in statuses]
