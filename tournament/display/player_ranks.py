"""Where one player stands in a group, as their public page tells it. A group is ranked once for all its players."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from scoring.league import Row, plain_number
from scoring.league.outlook import Verdict
from tournament.display.notes import notes_by_player
from tournament.display.prospects import Prospects
from tournament.models import Group
from tournament.standings import Standing, standings_of


class PlayerRank(NamedTuple):
    row: Row[int]
    # None until the group has a result.
    rank: int | None
    among: int
    reasons: list[str]
    needs: list[str]


def rank_in(group: Group, player: int) -> PlayerRank | None:
    """None in a bracket, which has no table, and for a player whose matches were annulled."""
    if group.stage.shape.is_bracket:
        return None
    latest = _latest(group.stage.tournament.uuid, group.pk, get_language())
    if (ranks := latest.get(group.stamp)) is None:
        ranks = _ranks(standings_of([group], is_for_display=True)[0])
        latest.clear()
        latest[group.stamp] = ranks
    return ranks.get(player)


@lru_cache(maxsize=1024)
def _latest(event: object, group: int, language: str) -> dict[object, dict[int, PlayerRank]]:
    """One entry, by the group's stamp. Django's cache would unpickle 2,048 rows to give one."""
    return {}


def _ranks(standing: Standing) -> dict[int, PlayerRank]:
    rows, has_results = standing.table.rows, bool(standing.meetings)
    reasons, needs, sharing = notes_by_player(standing), _needs(standing), Counter(row.rank for row in rows)
    for row in rows:
        if has_results and (others := sharing[row.rank] - 1):
            shared = ngettext("Level with %(count)d other player.", "Level with %(count)d other players.", others)
            reasons[row.player].append(shared % {"count": others})
    return {
        row.player: PlayerRank(
            row, row.rank if has_results else None, len(rows), reasons[row.player], needs[row.player]
        )
        for row in rows
    }


def _needs(standing: Standing) -> dict[int, list[str]]:
    prospects = Prospects(standing)
    last_round, needs = prospects.needs_by_player(), defaultdict(list)
    contenders = [row for row in standing.table.rows if row.player not in standing.departed]
    places, goal = standing.stage.advance if standing.next_stage else 1, _goal(standing)
    for row in contenders:
        verdict = prospects.verdict(row.player)
        if verdict is not Verdict.OPEN:
            needs[row.player] = [
                _("Through to the next stage.") if verdict is Verdict.THROUGH else _("Not going through.")
            ]
        elif not standing.is_complete:
            gap = contenders[:places][-1].points - row.points
            behind = _("Points behind No. %(rank)d: %(gap)s.") % {"rank": places, "gap": plain_number(gap)}
            needs[row.player] = [each for each in (goal, last_round.get(row.player, behind if gap > 0 else "")) if each]
    return needs


def _goal(standing: Standing) -> str:
    places = standing.stage.advance
    if not standing.next_stage:
        return ""
    if standing.stage.wildcards:
        return _("The top %(count)d and the best runners-up go through.") % {"count": places}
    return ngettext("First place goes through.", "The top %(count)d go through.", places) % {"count": places}
