"""Which match gets a table next. The desk and the simulation both ask here, so they cannot disagree."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar

# A stage's number, and a round within it.
Round = tuple[int, int]
THE_END: Round = (10**6, 0)


class Playable(Protocol):
    @property
    def players(self) -> Collection[Hashable]: ...


T = TypeVar("T", bound=Playable)


def last_open_round(current: Round, is_rolling: bool, breaks: Iterable[Round]) -> Round:
    """How far ahead matches may be called while `current` is unfinished. Nobody plays on past a break."""
    return min((each for each in breaks if each >= current), default=THE_END) if is_rolling else current


def break_between(before: Round, after: Round, breaks: Mapping[Round, float]) -> float:
    """A break outlives the round that it follows, should that round be dropped."""
    return max((minutes for each, minutes in breaks.items() if before <= each < after), default=0)


def call(ready: Iterable[T], free_tables: int, busy: set[Hashable]) -> Iterator[T]:
    """The first matches, in order of play, whose players are all free. Those players join `busy`."""
    if free_tables <= 0:
        return
    for match in ready:
        if busy.isdisjoint(match.players):
            busy.update(match.players)
            yield match
            free_tables -= 1
            if not free_tables:
                return
