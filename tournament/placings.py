"""Everyone's final place in an event."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tournament.models import Group, Player, Tournament
from tournament.standings import Standing, standings_of


@dataclass(frozen=True)
class Placing:
    # None for one who was disqualified, or who left before earning a place.
    place: int | None
    player: Player


def placings(event: Tournament) -> list[Placing]:
    """Those who reached a later stage come first. Equal ranks in different groups share a place."""
    players = {player.pk: player for player in event.players.exclude(status=Player.Status.REPLACED)}
    placed: list[Placing] = []
    groups = Group.objects.filter(stage__tournament=event).order_by("-stage__number", "number")
    for _stage, standings in groupby(standings_of(groups), lambda standing: standing.stage):
        for tier in _tiers_across(standings, players):
            place = len(placed) + 1
            placed += [Placing(place, players.pop(pk)) for pk in tier]
    return placed + [Placing(None, player) for player in players.values()]


def _tiers_across(standings: Iterable[Standing], unplaced: dict[int, Player]) -> list[list[int]]:
    by_rank: dict[int, list[int]] = defaultdict(list)
    for standing in standings:
        rank = 1
        for tier in standing.tiers:
            by_rank[rank] += [pk for pk in tier if pk in unplaced and not unplaced[pk].is_disqualified]
            rank += len(tier)
    return [by_rank[rank] for rank in sorted(by_rank)]
