"""What a write does beyond what was asked of it, and the answers that its author can give."""

from collections.abc import Set
from dataclasses import astuple, dataclass, field
from enum import StrEnum

from tournament.digests import fingerprint


class Downstream(StrEnum):
    """What to do when a write would unseat somebody, call a match off or change a settled placing."""

    # Stop, so that the author can look first.
    PREVIEW = "preview"
    # Go ahead, but stop for a match in play that the author has not been shown.
    GUARD = "guard"
    # Go ahead, and leave the matches in play as they are.
    KEEP = "keep"
    # Go ahead, whatever is in play.
    REPLAY = "replay"


@dataclass(frozen=True)
class Unseating:
    where: str
    before: str
    after: str


@dataclass
class Effects:
    """In the author's language."""

    unseatings: list[Unseating] = field(default_factory=list)
    # The matches under way that it upsets.
    played: list[str] = field(default_factory=list)
    called_off: list[str] = field(default_factory=list)
    # Whole sentences, about draws, walkovers and placings.
    others: list[str] = field(default_factory=list)
    # Some of `played` would start again with other players, and the rest would not be played at all.
    is_replay: bool = False
    # Answering KEEP would leave `played` alone.
    can_keep: bool = False
    # The write itself, as the history would tell it.
    action: str = field(default="", compare=False)

    def __add__(self, other: "Effects") -> "Effects":
        return Effects(
            self.unseatings + other.unseatings,
            self.played + other.played,
            self.called_off + other.called_off,
            self.others + other.others,
            self.is_replay or other.is_replay,
            self.can_keep or other.can_keep,
        )

    @property
    def marks(self) -> frozenset[str]:
        """One for each line. A preview's form sends them back, so that an answer covers only what was read."""
        lines = [*map(astuple, self.unseatings), *zip(self.played), *self.called_off, *self.others]
        return frozenset(fingerprint(line)[:8] for line in lines)

    def need_an_answer(self, choice: Downstream, shown: Set[str] | None = None) -> bool:
        if shown is not None or choice is Downstream.PREVIEW:
            return not self.marks <= (shown or set())
        return choice is Downstream.GUARD and bool(self.played)


class DownstreamChange(Exception):
    """The write was not saved, because its author has yet to see and accept these effects."""

    def __init__(self, effects: Effects) -> None:
        super().__init__()
        self.effects = effects
