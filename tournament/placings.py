"""Everyone's final place in an event."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournament.models import Group, Player, Tournament
from tournament.standings import Standing, standings_of


@dataclass(frozen=True)
class Placing:
    # None for one who was disqualified, or who left before earning a place.
    place: int | None
    player: Player


@dataclass(frozen=True)
class Winner:
    player: Player
    # None for the champion of the whole event.
    group: Group | None = None


def winners(event: Tournament) -> list[Winner]:
    """The champion, or the winner of each group if the last stage has several. Nobody until the event is over."""
    if event.champion:
        return [Winner(event.champion)]
    if not event.is_over():
        return []
    groups = Group.objects.filter(stage=event.stages.last())
    return [Winner(each.players[pk], each.group) for each in standings_of(groups) for pk in each.finishers[:1]]


def placings(event: Tournament) -> list[Placing]:
    """Those who reached a later stage come first. Equal ranks in different groups share a place."""
    return placings_of([event])[event.pk]


def placings_of(events: Sequence[Tournament]) -> dict[int, list[Placing]]:
    """By event, in the same few queries for any number."""
    unplaced: dict[int, dict[int, Player]] = {event.pk: {} for event in events}
    for player in Player.objects.filter(tournament__in=events).exclude(status=Player.Status.REPLACED):
        unplaced[player.tournament_id][player.pk] = player
    placed: dict[int, list[Placing]] = {event.pk: [] for event in events}
    groups = Group.objects.filter(stage__tournament__in=events).select_related("stage__tournament")
    for stage, standings in groupby(
        standings_of(groups.order_by("-stage__number", "stage", "number")), lambda standing: standing.stage
    ):
        players, theirs = unplaced[stage.tournament_id], placed[stage.tournament_id]
        for tier in _tiers_across(standings, players):
            place = len(theirs) + 1
            theirs += [Placing(place, players.pop(pk)) for pk in tier]
    return {pk: theirs + [Placing(None, player) for player in unplaced[pk].values()] for pk, theirs in placed.items()}


def _tiers_across(standings: Iterable[Standing], unplaced: dict[int, Player]) -> list[list[int]]:
    by_rank: dict[int, list[int]] = defaultdict(list)
    for standing in standings:
        for rank, tier in zip(standing.placing_ranks, standing.placing_tiers, strict=True):
            by_rank[rank] += [pk for pk in tier if pk in unplaced and not unplaced[pk].is_disqualified]
    return [by_rank[rank] for rank in sorted(by_rank)]
