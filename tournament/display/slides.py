"""An event cut into pieces small enough to read from across a room."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeVar

from tournament.display.group_rounds import Round, trees_of
from tournament.display.groups import GroupDisplay
from tournament.display.tables import Line
from tournament.display.timing import Call, calls
from tournament.models import Group, Match, Tournament

T = TypeVar("T")

ROWS_ON_A_SLIDE = 8
ROUNDS_ON_A_SLIDE = 3
FIRST_MATCHES_ON_A_SLIDE = 4
# In a larger event, the stages that are not being played would crowd out the one that is.
MOST_GROUPS_TO_SHOW_ALL = 6


@dataclass(frozen=True)
class Branch:
    """A piece of a bracket, in the shape that the public bracket's template draws."""

    brackets: list[list[Round]]

    @property
    def trees(self) -> list[tuple[list[Round], bool]]:
        return trees_of(self.brackets)


def call_slides(event: Tournament) -> list[Sequence[Call]]:
    """Who is at which table. An event without tables shows its current round, with 0 for the table."""
    found = calls(event)
    to_play = Match.objects.of(event).to_play()
    if not found and (first := to_play.order_by("group__stage__number", "round").first()):
        this_round = to_play.filter(group__stage=first.group.stage_id, round=first.round)
        found = [Call(0, match) for match in this_round.for_display(with_sources=False)]
    seats = max((call.match.sheet.seats for call in found), default=2)
    return _pieces(found, 6 if seats <= 3 else 4)


def groups_to_show(event: Tournament) -> list[Group]:
    """Those of the stage being played come first."""
    groups = list(Group.objects.filter(stage__tournament=event))
    latest = Match.objects.of(event).filter(status__in=Match.SCORABLE).select_related("group").last()
    current = [group for group in groups if latest is None or group.stage_id == latest.group.stage_id]
    others = [group for group in groups if group not in current] if len(groups) <= MOST_GROUPS_TO_SHOW_ALL else []
    return [*current, *others]


def standings_slides(shown: GroupDisplay) -> list[Sequence[Line]]:
    return _pieces(shown.lines, ROWS_ON_A_SLIDE)


def bracket_slides(shown: GroupDisplay) -> list[Branch]:
    return [Branch([piece]) for rounds in shown.brackets for piece in _branches(_rounds_in_play(rounds))]


def _rounds_in_play(rounds: list[Round]) -> list[Round]:
    is_open = [any(match.status in Match.OPEN for match in each.matches) for each in rounds]
    first = max(0, min([*is_open, True].index(True), len(rounds) - ROUNDS_ON_A_SLIDE))
    return rounds[first : first + ROUNDS_ON_A_SLIDE]


def _branches(rounds: list[Round]) -> list[list[Round]]:
    """Cut a tree across, so that each piece holds some first matches and those that they lead to."""
    count = ceil(len(rounds[0].matches) / FIRST_MATCHES_ON_A_SLIDE)

    def share(each: Round, index: int) -> Round:
        size = len(each.matches) / count
        return replace(each, matches=each.matches[int(index * size) : ceil((index + 1) * size)])

    return [[share(each, index) for each in rounds] for index in range(count)]


def _pieces(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As even as they can be: nine rows make five and four, not eight and one."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]
