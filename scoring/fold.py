"""From a sheet's entries to its totals and result: a pure fold, the same for every game.

It reports problems and does not raise, because correcting one hand may leave later ones past the end.
An entry without a heading was stored by the first release, and is read as that read it: see `Reading.followed_by`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import reduce
from typing import Protocol, TypeGuard

from games.contract import Data, HeadedMatch, Match, ScoredMatch, TableMatch, VettingMatch
from games.errors import Illegal, Malformed, RuleError
from games.reading import ranking, whole, wholes
from games.result import GAMES_WON, Ending, Result, places_by
from scoring import headings

MOST_SCORE = 9999


class Kind(StrEnum):
    """The kinds of entry that every game has. Any other kind is the game's own."""

    TOTALS = "totals"
    STOP = "stop"
    FORFEIT = "forfeit"
    DECISION = "decision"
    STRIKE = "strike"
    UNDO = "undo"


class Written(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def data(self) -> Data: ...
    @property
    def replaces(self) -> int | None: ...


@dataclass(frozen=True)
class State:
    match: ScoredMatch
    # A forfeit or a decision, which overrules the cards.
    ruling: Result | None = None
    # Counts that the result has beside its own.
    tallies: Mapping[str, tuple[int, ...]] = field(default_factory=dict, compare=False)

    @property
    def result(self) -> Result | None:
        result = self.ruling or self.match.result
        return replace(result, tallies={**result.tallies, **self.tallies}) if result and self.tallies else result

    @property
    def scores(self) -> tuple[int, ...]:
        return self.ruling.scores if self.ruling else self.match.scores


@dataclass(frozen=True)
class Line:
    """An entry that stands. With a problem it does not count, and `after` is `before`."""

    entry: Written
    before: State
    after: State
    problem: RuleError | None = None


@dataclass(frozen=True)
class Reading:
    lines: tuple[Line, ...]
    state: State

    def line(self, number: int) -> Line | None:
        return next((line for line in self.lines if line.entry.number == number), None)

    def followed_by(self, entry: Written) -> "Reading":
        """With one more entry at its end."""
        try:
            if entered_as(entry):
                _hold_to_heading(entry, self)
                after = step(self.state, entry.kind, entry.data)
            else:
                after = _apply(self.state, entry.kind, entry.data)
            line = Line(entry, self.state, after)
        except RuleError as problem:
            line = Line(entry, self.state, self.state, problem)
        return Reading((*self.lines, line), line.after)


def fold(start: ScoredMatch, entries: Sequence[Written]) -> Reading:
    return reduce(Reading.followed_by, standing(entries), Reading((), State(start)))


def heading_of(state: State, kind: str) -> str:
    """What an entry of this kind would be at this point, such as "hand:3". Two with one heading tell of one thing."""
    if kind not in tuple(Kind) and _is_headed(state.match):
        return state.match.heading(kind)
    return str(kind)


def entered_as(entry: Written) -> str:
    """Its heading. Blank for one from before entries had headings."""
    return getattr(entry, "heading", "")


def _hold_to_heading(entry: Written, earlier: Reading) -> None:
    # Past the end nothing is due, and the better reason is that the match is over.
    if earlier.state.result:
        return
    last_play = next((line for line in reversed(earlier.lines) if line.entry.kind not in tuple(Kind)), None)
    follows = entered_as(last_play.entry) if last_play and not last_play.problem else None
    headings.require_still(entered_as(entry), heading_of(earlier.state, entry.kind), follows)


def not_undone(entries: Sequence[Written]) -> list[Written]:
    undone = {entry.replaces for entry in entries if entry.kind == Kind.UNDO}
    return [entry for entry in entries if entry.kind != Kind.UNDO and entry.number not in undone]


def standing(entries: Sequence[Written]) -> Iterable[Written]:
    """The entries in force, with each correction in the place of what it corrects."""
    by_place: dict[int, Written] = {}
    place_of: dict[int | None, int] = {}
    for entry in not_undone(entries):
        place_of[entry.number] = place = place_of.get(entry.replaces, entry.number)
        by_place[place] = entry
    return [entry for entry in by_place.values() if entry.kind != Kind.STRIKE]


def step(state: State, kind: str, data: Data) -> State:
    """By today's rules."""
    after = _apply(state, kind, vetted(state, kind, data))
    result = after.result
    if result is None or not _is_vetting(after.match):
        return after
    tallies = dict(after.match.tallies)
    if result.ending is Ending.FORFEIT:
        # They did not decide it.
        tallies.pop(GAMES_WON, None)
    return replace(after, tallies=tallies)


def vetted(state: State, kind: str, data: Data) -> Data:
    """The entry with what it implies at this point spelled out. Raises a RuleError if play cannot produce it."""
    is_past_the_end = state.result and kind not in (Kind.TOTALS, Kind.FORFEIT)
    return state.match.vet(kind, data) if _is_vetting(state.match) and not is_past_the_end else data


# `isinstance` with a protocol is slow, and these are asked for every entry of every fold.
def _is_headed(match: ScoredMatch) -> TypeGuard[HeadedMatch]:
    return hasattr(match, "heading")


def _is_vetting(match: ScoredMatch) -> TypeGuard[VettingMatch]:
    return hasattr(match, "vet")


def _has_hands(match: ScoredMatch) -> TypeGuard[Match]:
    return hasattr(match, "record")


def _score_range(match: ScoredMatch) -> range:
    return getattr(match, "score_range", range(MOST_SCORE + 1))


def _apply(state: State, kind: str, data: Data) -> State:
    """Stored sheets depend on all that this calls. A new refusal or a new way to score belongs in `step`."""
    seats = len(state.scores)
    if kind == Kind.TOTALS:
        return _totals(state.match, data)
    if kind == Kind.FORFEIT:
        return _forfeit(state, data)
    if state.ruling:
        raise Illegal("match_over")
    if kind == Kind.DECISION:
        return State(state.match, _decision(state.match, whole(data.get("winner"), "winner", 0, seats - 1)))
    if not _has_hands(state.match):
        raise Malformed("unknown_entry", kind=kind)
    if kind == Kind.STOP:
        return State(state.match.stop_now())
    return State(state.match.record(kind, data))


def _totals(match: ScoredMatch, data: Data) -> State:
    seats, allowed = len(match.scores), _score_range(match)
    places = ranking(data.get("places"), seats)
    match = match.with_totals(wholes(data.get("scores"), "scores", seats, allowed[0], allowed[-1]), places)
    if places and match.is_level and places.count(1) == 1:
        return State(match, Result(places, match.scores, Ending.DECISION))
    if data.get("on_time") and (result := match.result):
        return State(match, Result(result.places, result.scores, Ending.TIME, result.tallies))
    return State(match)


def _forfeit(state: State, data: Data) -> State:
    match, seats = state.match, len(state.scores)
    named = data.get("absent")
    if not isinstance(named, list) or not named:
        raise Malformed("nobody_absent")
    absent = {whole(seat, "absent", 0, seats - 1) for seat in named}
    if isinstance(match, TableMatch):
        absent |= match.absent
        if seats - len(absent) > 1:
            return State(match.without(absent), state.ruling)
    places = tuple(2 if seat in absent else 1 for seat in range(seats))
    scores = wholes(data.get("scores", [0] * seats), "scores", seats, 0, MOST_SCORE)
    return State(match, Result(places, scores, Ending.FORFEIT))


def _decision(match: ScoredMatch, winner: int) -> Result:
    if not match.is_level:
        raise Illegal("not_level")
    if isinstance(match, TableMatch):
        return match.decided_for(winner)
    return Result(places_by([seat == winner for seat in range(len(match.scores))]), match.scores, Ending.DECISION)
