"""What a `Scorer`'s `highlights` takes and gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from scoring.fold import Reading
from scoring.forms import Names

Sheets = Iterable[tuple[Names, Reading]]

MOST_HOLDERS = 5


@dataclass(frozen=True)
class Highlight:
    title: str
    # Each as a label and its figure.
    lines: list[tuple[str, str]]


@dataclass(frozen=True)
class Favourites:
    """What a career counts up, such as the yaku that somebody wins with."""

    title: StrOrPromise
    # From a sheet and a seat, each one by name, as often as it came.
    of: Callable[[Reading, int], Iterable[str]]


def record_holders(title: str, feats: Iterable[tuple[int, str, str]]) -> list[Highlight]:
    """Those who share the highest measure. A feat is its measure, its holder, and how to show it."""
    feats = list(feats)
    best = max((measure for measure, _, _ in feats), default=0)
    holders = list(dict.fromkeys((holder, shown) for measure, holder, shown in feats if measure == best))
    return [Highlight(title, holders[:MOST_HOLDERS])] if holders else []
