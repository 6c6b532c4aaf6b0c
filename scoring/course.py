"""How a match went, step by step, in terms that fit every game. A game gives a `Course` to its `Scorer`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django_stubs_ext import StrOrPromise

from scoring.fold import Reading


class Feat(NamedTuple):
    """What one seat scored in one step."""

    seat: int
    points: int
    # How, in the reader's language. It is a function because few of an event's thousands are ever told.
    how: Callable[[], str] = str


class Step(NamedTuple):
    """A hand or a game, with the totals on either side of it."""

    number: int
    before: Sequence[int]
    after: Sequence[int]
    feats: Sequence[Feat]


@dataclass(frozen=True)
class Course:
    steps: Callable[[Reading], Iterator[Step]]
    # Such as "Hand %(number)s".
    step_name: StrOrPromise
    chart_title: StrOrPromise
    # Over the event's best feats.
    best_title: StrOrPromise
