"""What the rest of the project may know about a game."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, Self, runtime_checkable

from games.result import Result

Data = Mapping[str, Any]


class ScoredMatch(Protocol):
    """All that a game needs if only its final scores are kept.

    It is immutable: each step gives a new one or raises a RuleError. It may have a `score_range`, if not 0 to 9999.
    """

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def result(self) -> Result | None: ...

    @property
    def is_level(self) -> bool:
        """Play has run its course without the winner that this match needs."""

    def with_totals(self, scores: tuple[int, ...], places: tuple[int, ...] | None) -> Self:
        """End on these scores, whatever came before. Places are given when scores cannot tell the winner."""


class Match(ScoredMatch, Protocol):
    """What a match adds to be recorded hand by hand."""

    def record(self, kind: str, data: Data) -> Self:
        """Add one of the game's own kinds of entry, such as a hand."""

    def stop_now(self) -> Self:
        """Time is up, and the score stands."""


@runtime_checkable
class HeadedMatch(Match, Protocol):
    """What a match adds so that two accounts of it can be compared hand by hand."""

    def heading(self, kind: str) -> str:
        """What the next entry of one of the game's own kinds would be: a word, then numbers, joined by colons."""


@runtime_checkable
class VettingMatch(Match, Protocol):
    """What a match adds to hold new entries to stricter rules than those that the first release stored."""

    @property
    def tallies(self) -> Mapping[str, tuple[int, ...]]:
        """Counts for each seat that the result keeps, however the match ends."""

    def vet(self, kind: str, data: Data) -> Data:
        """Refuse an entry of any kind that play cannot produce, or return it with what it implies spelled out."""


@runtime_checkable
class TableMatch(ScoredMatch, Protocol):
    """What a match must add if it can seat more than two, where one absence or one tie does not concern everybody."""

    @property
    def absent(self) -> frozenset[int]: ...

    def without(self, absent: Collection[int]) -> Self:
        """These seats have left, and two or more play on."""

    def walkover_scores(self, absent: Collection[int]) -> list[int]:
        """For a table of three or more at which too few are left to play."""

    def decided_for(self, winner: int) -> Result:
        """The result if the organiser names this seat the winner of a level match."""


class LiveDeal(Protocol):
    """One deal that the site has made and is playing out. Immutable. Moves and views are JSON."""

    @property
    def seed(self) -> str: ...

    @property
    def is_over(self) -> bool: ...

    def moves(self, seat: int) -> list[Data]:
        """What the seat may do now. The first is what the site does for a player who is out of time."""

    def play(self, seat: int, move: Data) -> Self:
        """The caller has checked that it is one of `moves`."""

    def hand(self, seat: int) -> list[str] | None:
        """The cards that this seat alone can see, in a game that has any."""

    def view(self, seat: int | None) -> dict[str, Any]:
        """Built by listing what the seat may see, or without one, what a spectator may."""

    def entry(self) -> tuple[str, dict[str, Any]]:
        """The kind and data of the finished deal's entry, which shows its seed."""

    def carried_to(self, match: Any) -> Self | None:
        """The deal after somebody else wrote on the sheet, or None if it is no longer what the match is due."""

    def as_data(self) -> dict[str, Any]:
        """Secret: it holds the seed."""


@dataclass(frozen=True)
class LiveGame:
    """What a game adds so that it can be played on the site. Each `Any` is the game's own match."""

    # An entry that the match needs before it can be dealt, such as who deals first.
    opening: Callable[[Any, Random], tuple[str, dict[str, Any]] | None]
    deal: Callable[[Any, Random], LiveDeal]
    # From `LiveDeal.as_data`.
    read: Callable[[Data], LiveDeal]
    # The seats that play the next deal.
    due: Callable[[Any], tuple[int, ...]]
    # The match so far, as JSON for a view.
    standing: Callable[[Any], dict[str, Any]]
    # Whether a time limit can end the match here.
    may_stop: Callable[[Any], bool]
    # Chooses one of a view's moves, from that view alone.
    bot: Callable[[Data, Random], Data]
    has_hands: bool = False


@dataclass(frozen=True)
class Game:
    """A game's package offers one of these as `GAME`."""

    key: str
    seats: range
    # Checks house rules and fills in the defaults.
    read_rules: Callable[[Data], dict[str, Any]]
    # From the rules, the number of seats, whether a draw is ruled out, and the equipment (such as a deck).
    start: Callable[[Data, int, bool, Data], ScoredMatch]
    # The kind and data of a legal next entry for an unfinished match, played out at random.
    random_entry: Callable[[Any, Random], tuple[str, Data]] | None = None
    # The verdict on one record, given the equipment to assume.
    validate: Callable[[Data, Data], dict[str, Any]] | None = None
    low_wins: bool = False
    # Names of the game's own columns in the standings.
    tallies: tuple[str, ...] = ()
    live: LiveGame | None = None
    # Where the organiser chooses which way the scores run, the house rule that stands in for `low_wins`.
    low_wins_rule: str = ""
    has_negative_scores: bool = False

    def is_low_best(self, rules: Data) -> bool:
        return bool(rules.get(self.low_wins_rule, self.low_wins))
