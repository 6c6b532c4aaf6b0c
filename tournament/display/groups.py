"""One group as the public sees it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.league import Meeting, Row
from scoring.league.outlook import Verdict
from tournament.display.notes import group_notes
from tournament.display.prospects import Prospects
from tournament.display.tables import Line, standings_table
from tournament.formats.fixtures import Part
from tournament.models import Group, Match, Player
from tournament.standings import Standing

WIDEST_CROSS_TABLE = 20
ROWS_ON_A_PAGE = 64
LARGEST_ROUND = 48
MOST_ROUNDS = 40


@dataclass(frozen=True)
class Cell:
    """One match, from one player's side."""

    match: int
    score: str = ""
    sign: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Round:
    name: str
    matches: list[Match]
    # In a bracket: its matches feed the next round's in pairs.
    merges: bool = False


class GroupDisplay:
    def __init__(self, group: Group, page: int = 1) -> None:
        self.page_number = page
        self.group = group
        self.stage = group.stage
        self.event = group.stage.tournament
        self.standing = Standing(group)
        self.prospects = Prospects(self.standing)

    @cached_property
    def page(self) -> Page[Row[int]]:
        """Raises InvalidPage."""
        return Paginator(self.standing.table.rows, ROWS_ON_A_PAGE).page(self.page_number)

    @cached_property
    def table(self) -> Any:
        return standings_table([self._line(row) for row in self.page], self.event)

    @property
    def awaited(self) -> list[str]:
        pending = self.group.slots.filter(player=None, is_empty=False).select_related("source_group__stage")
        return [slot.plan for slot in pending]

    @property
    def notes(self) -> list[str]:
        on_page = None if self.stage.shape.is_bracket else {row.player for row in self.page}
        return [*self.prospects.needs(), *group_notes(self.standing, on_page)]

    @cached_property
    def cross_table(self) -> list[tuple[Player, list[list[Cell] | None]]]:
        """A row for each player, with their matches against each other player, and None against themselves."""
        players = self.standing.players
        if not self.stage.shape.is_round_robin or len(players) > WIDEST_CROSS_TABLE:
            return []
        cells = defaultdict(list)
        for match in self.standing.matches:
            for seat, player in enumerate(match.players if len(match.players) == 2 else ()):
                cell = _cell(match.pk, match.meeting, seat) if match.meeting else _unplayed(match.pk, match.status)
                if not self.standing.annulled.isdisjoint(match.players):
                    cell = Cell(match.pk, f"({cell.score})" if cell.sign else cell.score)
                cells[player, match.players[1 - seat]].append(cell)
        return [(players[me], [None if me == other else cells[me, other] for other in players]) for me in players]

    @cached_property
    def rounds(self) -> list[Round]:
        """Without those too large to take in, which the list of all matches has."""
        current = self.group.matches.current().exclude(part=Part.RESET, status=Match.Status.BYE)
        sizes = current.order_by("round").values_list("round").annotate(size=Count("pk"))
        shown = [number for number, size in sizes if size <= LARGEST_ROUND][-MOST_ROUNDS:]
        matches = current.filter(round__in=shown).for_display().order_by("part", "round", "number")
        rounds = [list(each) for _key, each in groupby(matches, lambda match: (match.part, match.round))]
        return [
            Round(each[0].round_name, each, merges=len(after) < len(each))
            for each, after in zip(rounds, [*rounds[1:], []], strict=False)
        ]

    @cached_property
    def brackets(self) -> list[list[Round]]:
        """The rounds of each tree, and of each match that stands alone."""
        parts = groupby(self.rounds, lambda each: each.matches[0].part)
        order = list(Part)
        return [rounds for _part, rounds in sorted((order.index(Part(part)), list(each)) for part, each in parts)]

    def _line(self, row: Row[int]) -> Line:
        player = self.standing.players[row.player]
        url = reverse("public:player", args=[self.event.slug, player.number])
        return Line(row, player.name, player.note, url, *self._mark(player))

    def _mark(self, player: Player) -> tuple[str, ...]:
        if player.pk == self.event.champion_id and self.stage.is_last:
            return _("Champion"), "through"
        if player.pk in self.standing.departed:
            return player.get_status_display(), "out"
        marks = {Verdict.THROUGH: (_("Qualified"), "through"), Verdict.OUT: (_("Out"), "out")}
        return marks.get(self.prospects.verdict(player.pk), ())


def _cell(match: int, meeting: Meeting[int], seat: int) -> Cell:
    score = f"{meeting.scores[seat]}-{meeting.scores[1 - seat]}"
    if meeting.places[seat] != 1:
        return Cell(match, score, "×", _("Loss"))
    return (
        Cell(match, score, "△", pgettext("result", "Draw"))
        if meeting.places[1 - seat] == 1
        else Cell(match, score, "○", _("Win"))
    )


def _unplayed(match: int, status: str) -> Cell:
    shown = status in (Match.Status.PLAYING, Match.Status.CANCELLED)
    return Cell(match, str(Match.Status(status).label) if shown else "")
