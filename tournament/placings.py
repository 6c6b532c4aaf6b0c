"""Everyone's final place in an event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf

from tournament.models import Group, Player, Tournament
from tournament.standings import Standing, standings_of

# Lower is better, and equals share a place.
Merit = tuple[float, ...]


@dataclass(frozen=True)
class Placing:
    # None for one who was disqualified, or who left the qualifying stage with matches to play.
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
    players: dict[int, dict[int, Player]] = {event.pk: {} for event in events}
    for player in Player.objects.filter(tournament__in=events).exclude(status=Player.Status.REPLACED):
        players[player.tournament_id][player.pk] = player
    stages: dict[int, list[list[Standing]]] = {event.pk: [] for event in events}
    groups = Group.objects.filter(stage__tournament__in=events).select_related("stage__tournament")
    for stage, standings in groupby(
        standings_of(groups.order_by("-stage__number", "stage", "number")), lambda standing: standing.stage
    ):
        stages[stage.tournament_id].append(list(standings))
    return {pk: _placings(stages[pk], players[pk]) for pk in players}


def _placings(stages: list[list[Standing]], players: dict[int, Player]) -> list[Placing]:
    """`stages` are the last first. The place of one who left the qualifying stage early stays empty."""
    qualifying = [each for each in stages[-1] if each.departed and each.next_stage] if stages else []
    left_early = {pk for standing in qualifying for pk in standing.left_early()}
    places: dict[int, int] = {}
    for tier in _tiers(stages, {pk for pk, player in players.items() if not player.is_disqualified}):
        places |= dict.fromkeys(tier, len(places) + 1)
    places = {pk: place for pk, place in places.items() if pk not in left_early}
    return [Placing(places.get(pk), players[pk]) for pk in dict.fromkeys([*places, *players])]


def _tiers(stages: list[list[Standing]], eligible: set[int]) -> Iterator[list[int]]:
    """Those who share a place, best first."""
    for standings, after in zip(stages, [[], *stages], strict=False):
        if standings[0].stage.is_consolation:
            continue
        ranks = _ranks(standings, eligible)
        eligible = eligible - ranks.keys()
        merits = _merits(ranks, [each for each in after if each.stage.is_consolation])
        yield from (list(tier) for _merit, tier in groupby(sorted(merits, key=merits.__getitem__), merits.get))


def _ranks(standings: list[Standing], among: set[int]) -> dict[int, int]:
    return {pk: rank for standing in standings for pk, rank in standing.placing_ranks.items() if pk in among}


def _merits(ranks: dict[int, int], consolation: list[Standing]) -> dict[int, Merit]:
    """Those in a consolation stage play for the ranks that they brought to it. Anybody else keeps their own."""
    finishes = _ranks(consolation, set(ranks))
    merits: dict[int, Merit] = {pk: (rank, inf) for pk, rank in ranks.items()}
    prizes: dict[int, int] = {}
    for finish, rank in zip(sorted(finishes.values()), sorted(ranks[pk] for pk in finishes), strict=True):
        prizes.setdefault(finish, rank)
    gone = {rank for pk, rank in ranks.items() if pk not in finishes}
    with_a_win = {row.player for standing in consolation for row in standing.table.rows if row.won}
    for pk, finish in finishes.items():
        merits[pk] = (prizes[finish], finish)
        # A tie, or a group that leavers have thinned, is no way past them.
        if pk not in with_a_win and (above := [rank for rank in gone if rank < ranks[pk]]):
            merits[pk] = max(merits[pk], (max(above), inf, finish))
    return merits
