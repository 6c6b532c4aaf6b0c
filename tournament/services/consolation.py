"""Seating in a consolation stage those who did not go through from the stage before it."""

from itertools import groupby

from tournament.formats import apart
from tournament.models import Occupant, Slot, Stage, Vacancy
from tournament.services.wildcards import SlotMoves, keeping_places
from tournament.standings import Standing, standings_of


def into_consolation(consolation: Stage, source: Stage, onward: SlotMoves = ()) -> SlotMoves:
    """`onward` are the moves into the next stage that are about to be made. Nobody is seated until all are known."""
    slots = list(Slot.objects.filter(group__stage=consolation).order_by("group__number", "position"))
    standings = [] if source.groups.filter(is_settled=False).exists() else standings_of(source.groups.all())
    if not standings or Vacancy.PENDING in (through := _going_through(source, standings, dict(onward))):
        return [(slot, Vacancy.PENDING) for slot in slots]
    left = sorted(
        (rank, index, player)
        for index, standing in enumerate(standings)
        for rank, player in enumerate(standing.finishers)
        if player not in through and player not in standing.departed
    )[: len(slots)]
    if any(slot.player_id for slot in slots):
        return keeping_places(slots, [player for _rank, _group, player in left])
    # A slot's rank is its seed in the whole stage, and here the index of whoever gets it.
    groups = [[(each.source_rank or 1) - 1 for each in own] for _pk, own in groupby(slots, lambda slot: slot.group_id)]
    origins = {seed: group for seed, (_rank, group, _player) in enumerate(left)}
    ranks = {seed: left[seed][0] if seed < len(left) else None for group in groups for seed in group}
    seeds = [seed for group in apart.in_stage(groups, origins, ranks, consolation.shape.is_bracket) for seed in group]
    return [
        (slot, left[seed][2] if seed < len(left) else Vacancy.NOBODY) for slot, seed in zip(slots, seeds, strict=True)
    ]


def _going_through(source: Stage, standings: list[Standing], onward: dict[Slot, Occupant]) -> set[Occupant]:
    """By the next stage's slots, which may hold a player whom the organiser kept there."""
    by_group = {standing.group.pk: standing for standing in standings}
    through = set()
    for slot in Slot.objects.filter(group__stage=source.neighbour(+1)):
        occupant = onward.get(slot, slot.occupant)
        if occupant is Vacancy.PENDING and slot.source_group_id in by_group:
            occupant = by_group[slot.source_group_id].finisher(slot.source_rank or 0)
        through.add(occupant)
    return through
