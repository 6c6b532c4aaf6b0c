"""A league's cross-table. Its cells are written here, since a template takes seconds over a hundred large groups."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.result import GAMES_WON
from scoring.forms import scoreline
from scoring.league import Meeting
from tournament.display.links import numbered_link
from tournament.models import Match, Player
from tournament.standings import Standing

WIDEST_CROSS_TABLE = 20


@dataclass(frozen=True)
class Cell:
    """One match, from one player's side."""

    match: int
    score: str = ""
    sign: str = ""
    meaning: str = ""
    # Where games won decide the match, they are its score, and these come second.
    totals: str = ""


# A player, with their matches against each other player, and None against themselves.
CrossRow = tuple[Player, list[list[Cell] | None]]


def cross_table(standing: Standing) -> list[CrossRow]:
    players = standing.players
    if not standing.stage.shape.is_round_robin or len(players) > WIDEST_CROSS_TABLE:
        return []
    meanings = {"○": _("Win"), "△": pgettext("result", "Draw"), "×": _("Loss")}
    states = {str(status): str(status.label) for status in (Match.Status.PLAYING, Match.Status.CANCELLED)}
    cells = defaultdict(list)
    for match in standing.matches:
        for seat, player in enumerate(match.players if len(match.players) == 2 else ()):
            if match.meeting is None:
                cell = Cell(match.pk, states.get(match.status, ""))
            elif standing.annulled.isdisjoint(match.players):
                cell = _cell(match.pk, match.meeting, seat, meanings)
            else:
                cell = Cell(match.pk, f"({_cell(match.pk, match.meeting, seat, meanings).score})")
            cells[player, match.players[1 - seat]].append(cell)
    return [(players[me], [None if me == other else cells[me, other] for other in players]) for me in players]


def cross_rows_html(rows: list[CrossRow], slug: str) -> Iterator[SafeString]:
    """A cell holds only numbers and our own words. The name is the one thing that a user typed."""
    link = numbered_link("public:sheet", slug)
    for player, against in rows:
        cells = "".join(
            '<td class="self"></td>' if each is None else f"<td>{''.join(_html(cell, link) for cell in each)}</td>"
            for each in against
        )
        yield mark_safe(f'<tr><th scope="row">{escape(player.name)}</th>{cells}</tr>')


def _cell(match: int, meeting: Meeting[int], seat: int, meanings: dict[str, str]) -> Cell:
    sign = "×" if meeting.places[seat] != 1 else "△" if meeting.places[1 - seat] == 1 else "○"
    totals = scoreline([meeting.scores[seat], meeting.scores[1 - seat]])
    if won := meeting.tallies.get(GAMES_WON):
        return Cell(match, f"{won[seat]}-{won[1 - seat]}", sign, meanings[sign], totals)
    return Cell(match, totals, sign, meanings[sign])


def _html(cell: Cell, link: Callable[[int], str]) -> str:
    if not cell.sign:
        return cell.score and f'<a href="{link(cell.match)}" class="quiet">{cell.score}</a>'
    sign = f'<b role="img" aria-label="{cell.meaning}">{cell.sign}</b>'
    totals = cell.totals and f" <small>({cell.totals})</small>"
    return f'<a href="{link(cell.match)}">{sign} {cell.score}{totals}</a>'
