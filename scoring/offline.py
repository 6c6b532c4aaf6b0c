"""What a referee's page needs in order to go on scoring without the server.

The page holds no rules. It looks up values that the engine worked out here, and adds them.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django_stubs_ext import StrOrPromise

from scoring.fold import Kind, State
from scoring.forms import EntryForm, Names

MOST_STEPS = 120
UNTICKED = "-"


@dataclass(frozen=True)
class Tick:
    """A checkbox, and the field that holds its count."""

    name: str
    value: str
    count: str


@dataclass(frozen=True)
class Table:
    """What some ticks are worth together, as points to add and a factor for the whole entry."""

    ticks: Sequence[Tick]
    # The key is each tick's count, or UNTICKED, joined by commas. What the rules refuse is left out.
    values: Mapping[str, tuple[int, int]]


@dataclass(frozen=True)
class Sum:
    """How one kind of form changes the totals. The strings are names of its fields."""

    # A field for each seat, which replaces its total or adds to it.
    sets: Sequence[str] = ()
    adds: Sequence[str] = ()
    # A checkbox that stops the adding, and the word that then heads the entry.
    unless: str = ""
    extra: str = ""
    # A tie for the lowest of what is added makes such an entry due, at the position that has its word for a name.
    extra_if_lowest_ties: bool = False
    # The field that names one seat, and what that seat gains: a typed number, or the tables' values.
    seat: str = ""
    typed: str = ""
    tables: Sequence[Table] = ()
    ends_play: bool = False
    # The word that heads such an entry, if its heading has a number, and whether that number then goes up.
    word: str = ""
    counts: bool = False
    # Why it is refused with no tick for the seat, or with fewer than two scores to add.
    if_empty: StrOrPromise = ""


@dataclass(frozen=True)
class Step:
    """A point that the match may reach."""

    says: StrOrPromise
    is_over: bool = False
    # The next entry is an extra, such as a replay, and leaves the totals alone.
    adds_nothing: bool = False
    # From "kind:seat" to the index of the step that such an entry leads to.
    next: Mapping[str, int] = field(default_factory=dict)
    # As `position_of` names it.
    position: str = ""


@dataclass(frozen=True)
class Provisions:
    # The state to build the forms on. They are rendered again only when it changes, so leave the play out of it.
    state: State
    # The kinds of entry that can be made offline, the usual one first.
    sums: Mapping[str, Sum] = field(default_factory=dict)
    # Starts at the match as it stands.
    course: Sequence[Step] = ()
    # Shown in place of forms that fit only the match as it stands.
    forms: Sequence[type[EntryForm]] = ()
    # What to call a heading, by its word. "%(number)s" stands for its first number.
    titles: Mapping[str, StrOrPromise] = field(default_factory=dict)


@cache
def _module_for(game: str) -> ModuleType | None:
    """A game's `offline` module has `blank`, `position`, `sums` and `provisions`. A game may do without one."""
    name = f"scoring.games.{game}.offline"
    return import_module(name) if find_spec(name) else None


def blank_of(game: str, state: State) -> State:
    """The state of `provisions_for`, without the work of the rest."""
    module = _module_for(game)
    return State(module.blank(state)) if module else state


def position_of(game: str, state: State) -> str:
    """Names the step of a course at which this state is."""
    module = _module_for(game)
    return str(module.position(state)) if module else ""


def sums_for(game: str, state: State, names: Names) -> dict[str, Sum]:
    """The game's own kinds of entry, and then those that every page can take."""
    module = _module_for(game)
    sums: dict[str, Sum] = module.sums(state, names) if module else {}
    sums.setdefault(Kind.TOTALS, Sum(sets=each_seat("score", names), ends_play=True))
    sums.setdefault(Kind.STOP, Sum(ends_play=True))
    sums.setdefault(Kind.FORFEIT, Sum(ends_play=True))
    return sums


def provisions_for(game: str, state: State, names: Names) -> Provisions:
    module = _module_for(game)
    own: Provisions = module.provisions(state, names) if module else Provisions(state)
    return replace(own, sums=sums_for(game, state, names))


def each_seat(name: str, names: Names) -> list[str]:
    return [f"{name}_{seat}" for seat in range(len(names))]


def chart_course(
    start: State,
    moves: Callable[[State], Mapping[str, State]],
    position: Callable[[State], Hashable],
    describe: Callable[[State], Step],
) -> list[Step]:
    """The steps that can follow `start`, the nearest first. States with the same position are one step."""
    states, index_of, steps = [start], {position(start): 0}, []
    for state in states:
        following = moves(state)
        for after in following.values():
            if position(after) not in index_of and len(states) < MOST_STEPS:
                index_of[position(after)] = len(states)
                states.append(after)
        reached = {move: index_of[at] for move, after in following.items() if (at := position(after)) in index_of}
        steps.append(replace(describe(state), next=reached, position=str(position(state))))
    return steps
