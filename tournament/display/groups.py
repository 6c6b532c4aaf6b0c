"""One group as the public sees it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.league import Row
from scoring.league.outlook import Verdict
from tournament.display.cross_table import WIDEST_CROSS_TABLE as WIDEST_CROSS_TABLE
from tournament.display.cross_table import Cell as Cell
from tournament.display.cross_table import CrossRow, cross_rows_html, cross_table
from tournament.display.group_rounds import LARGEST_ROUND as LARGEST_ROUND
from tournament.display.group_rounds import MOST_ROUNDS as MOST_ROUNDS
from tournament.display.group_rounds import Round as Round
from tournament.display.group_rounds import rounds_left_out, rounds_of, trees_of
from tournament.display.links import numbered_link
from tournament.display.notes import group_notes
from tournament.display.prospects import Prospects
from tournament.display.tables import Line, standings_html, standings_table
from tournament.formats.fixtures import Part
from tournament.models import Group, Occupant, Player
from tournament.standings import Standing, standings_of

ROWS_ON_A_PAGE = 64


def displays_of(groups: Iterable[Group], *, with_rounds: bool = False, whole: bool = False) -> list["GroupDisplay"]:
    """The first page of each group, from one handful of queries. A bracket always comes with its rounds.

    With `whole`, none of them is left to a page of its own, since paper and a projector have no links.
    """
    displays = [
        GroupDisplay(standing.group, standing=standing) for standing in standings_of(groups, is_for_display=True)
    ]
    drawn = [shown for shown in displays if with_rounds or shown.stage.shape.is_bracket]
    for shown, rounds in zip(drawn, rounds_of([shown.standing for shown in drawn], whole=whole), strict=True):
        shown.rounds = rounds
        if whole:
            shown.rounds_left_out = []
    return displays


class GroupDisplay:
    def __init__(self, group: Group, page: int = 1, standing: Standing | None = None) -> None:
        self.page_number = page
        self.group = group
        self.stage = group.stage
        self.event = group.stage.tournament
        self.standing = standing or Standing(group)
        self.prospects = Prospects(self.standing)

    @cached_property
    def page(self) -> Page[Row[int]]:
        """Raises InvalidPage."""
        return Paginator(self.standing.table.rows, ROWS_ON_A_PAGE).page(self.page_number)

    def every_page(self) -> list["GroupDisplay"]:
        further = () if self.stage.shape.is_bracket else self.page.paginator.page_range[1:]
        return [self, *(GroupDisplay(self.group, page, self.standing) for page in further)]

    @cached_property
    def lines(self) -> list[Line]:
        link = numbered_link("public:player", self.event.slug)
        players = [self.standing.players[row.player] for row in self.page]
        return [
            Line(row, str(player), player.note, link(player.number), *self._mark(player))
            for row, player in zip(self.page, players, strict=True)
        ]

    @cached_property
    def table(self) -> Any:
        return standings_table(self.lines, self.event)

    @property
    def table_html(self) -> SafeString:
        return standings_html(self.lines, self.event)

    @property
    def awaited(self) -> list[str]:
        return [slot.plan for slot in self.standing.records.awaited[self.group.pk]]

    @property
    def notes(self) -> list[str]:
        on_page = None if self.stage.shape.is_bracket else {row.player for row in self.page}
        return [*self.prospects.needs(), *group_notes(self.standing, on_page)]

    @cached_property
    def cross_table(self) -> list[CrossRow]:
        return cross_table(self.standing)

    @property
    def cross_rows(self) -> list[SafeString]:
        return list(cross_rows_html(self.cross_table, self.event.slug))

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of([self.standing])[0]

    @cached_property
    def rounds_left_out(self) -> list[int]:
        return rounds_left_out(self.standing)

    @property
    def trees(self) -> list[tuple[list[Round], bool]]:
        return trees_of(self.brackets)

    @cached_property
    def brackets(self) -> list[list[Round]]:
        """The rounds of each tree, and of each match that stands alone."""
        parts = groupby(self.rounds, lambda each: (each.matches[0].part, each.matches[0].for_place))
        order = list(Part)
        trees = [list(each) for _part, each in parts]
        return sorted(trees, key=lambda rounds: order.index(Part(rounds[0].matches[0].part)))

    @cached_property
    def _group_winner(self) -> Occupant | None:
        """Of one of several groups that end the event."""
        return self.standing.finisher(1) if self.stage.group_count > 1 and not self.standing.next_stage else None

    def _mark(self, player: Player) -> tuple[str, ...]:
        if player.pk == self.event.champion_id and not self.standing.next_stage:
            return _("Champion"), "through"
        if player.pk == self._group_winner:
            return _("Group winner"), "through"
        if player.pk in self.standing.departed:
            return player.get_status_display(), "out"
        match self.prospects.verdict(player.pk):
            case Verdict.THROUGH:
                return _("Qualified"), "through"
            case Verdict.OUT:
                # Once the group is decided, the qualifiers' marks say it all.
                return "" if self.standing.is_settled else _("Out"), "out"
        return ()
