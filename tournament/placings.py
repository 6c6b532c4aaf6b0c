"""Everyone's final place in an event."""

from collections import defaultdict
from dataclasses import dataclass

from tournament.models import Player, Stage, Tournament
from tournament.standings import Standing


@dataclass(frozen=True)
class Placing:
    # None for one who was disqualified, or who left before earning a place.
    place: int | None
    player: Player


def placings(event: Tournament) -> list[Placing]:
    """Those who reached a later stage come first. Equal ranks in different groups share a place."""
    players = {player.pk: player for player in event.players.exclude(status=Player.Status.REPLACED)}
    placed: list[Placing] = []
    for stage in reversed(event.stages.all()):
        for tier in _tiers_across(stage, players):
            place = len(placed) + 1
            placed += [Placing(place, players.pop(pk)) for pk in tier]
    return placed + [Placing(None, player) for player in players.values()]


def _tiers_across(stage: Stage, unplaced: dict[int, Player]) -> list[list[int]]:
    by_rank: dict[int, list[int]] = defaultdict(list)
    for group in stage.groups.all():
        rank = 1
        for tier in Standing(group).tiers:
            by_rank[rank] += [pk for pk in tier if pk in unplaced and not unplaced[pk].is_disqualified]
            rank += len(tier)
    return [by_rank[rank] for rank in sorted(by_rank)]
