"""Seating a stage's best runners-up in the next, away from the others of their groups.

Nobody knows which groups they will come from until all are over. So the other qualifiers wait to be seated too, and
then change places with others of their rank where that parts two who have met.
"""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from tournament.formats import apart
from tournament.formats.seeding import keep_apart
from tournament.models import Match, Occupant, Slot, Stage, Vacancy
from tournament.runners_up import RunnersUp

SlotMoves = Sequence[tuple[Slot, Occupant]]


def waits_for_wildcards(stage: Stage) -> bool:
    """None of its qualifiers is seated until the best runners-up are known."""
    if not stage.wildcards or (after := stage.neighbour(+1)) is None:
        return False
    return after.fixture_version > 1 and (after.shape.is_bracket or after.group_count > 1)


def with_wildcards(stage: Stage, direct: SlotMoves = (), reseating: int | None = None) -> SlotMoves:
    """`direct` is whom the group `reseating` sends on by its own table."""
    if (after := stage.neighbour(+1)) is None:
        return direct
    everyone = list(Slot.objects.filter(group__stage=after).order_by("group__number", "position"))
    slots = sorted((slot for slot in everyone if not slot.source_group_id), key=lambda slot: slot.source_rank or 0)
    runners_up, waits = RunnersUp(stage, reseating), waits_for_wildcards(stage)
    if runners_up.chosen is None:
        following = [move for move in direct if not waits or move[0].occupant is not Vacancy.PENDING]
        return [*following, *((slot, Vacancy.PENDING) for slot in slots)]
    chosen = runners_up.chosen[: len(slots)]
    if not waits:
        return [*direct, *_around_the_others(after, everyone, slots, chosen, runners_up)]
    moves = dict(direct) | dict(keeping_places(slots, chosen))
    for slot in everyone:
        if slot.source_group_id and slot.occupant is Vacancy.PENDING and slot not in moves:
            moves[slot] = runners_up.standings[slot.source_group_id].finisher(slot.source_rank or 0)
    if any(slot.occupant != occupant for slot, occupant in moves.items()) and not is_under_way(after):
        moves |= _parted(after, everyone, moves, runners_up)
    return list(moves.items())


def keeping_places(slots: Sequence[Slot], players: Sequence[int]) -> SlotMoves:
    """Whoever has one of the slots stays in it, and the others take the rest in order."""
    staying = {slot.player_id for slot in slots}.intersection(players)
    coming = (player for player in players if player not in staying)
    return [(slot, slot.occupant if slot.player_id in staying else next(coming, Vacancy.NOBODY)) for slot in slots]


def is_under_way(stage: Stage) -> bool:
    return Match.objects.current().filter(group__stage=stage).under_way(stage.tournament).exists()


def _around_the_others(
    after: Stage, everyone: list[Slot], slots: list[Slot], chosen: list[int], runners_up: RunnersUp
) -> SlotMoves:
    if after.shape.is_bracket and after.group_count == 1:
        taken = {slot.position: slot.source_group_id for slot in everyone if slot.source_group_id}
        origins = [runners_up.origins[player].group.pk for player in chosen]
        by_seed = {slot.position: slot for slot in slots}
        seeds = keep_apart(origins, list(by_seed)[: len(chosen)], taken, len(everyone))
        slots = [by_seed[seed] for seed in seeds] + slots[len(seeds) :]
    return list(zip_longest(slots, chosen, fillvalue=Vacancy.NOBODY))  # type: ignore[arg-type]


def _parted(
    after: Stage, slots: list[Slot], moves: dict[Slot, Occupant], runners_up: RunnersUp
) -> dict[Slot, Occupant]:
    """The slots whose players change places. Each is given its new player's group as its source."""
    occupants = [moves.get(slot, slot.occupant) for slot in slots]
    sources = [slot.source_group_id for slot in slots]
    origins = {
        index: source or runners_up.origins[player].group.pk
        for index, (source, player) in enumerate(zip(sources, occupants, strict=True))
        if not isinstance(player, Vacancy)
    }
    ranks = {index: slot.source_group_id and slot.source_rank for index, slot in enumerate(slots)}
    groups = [list(group) for _pk, group in groupby(range(len(slots)), lambda index: slots[index].group_id)]
    order = [index for group in apart.in_stage(groups, origins, ranks, after.shape.is_bracket) for index in group]
    moved = {slots[place]: index for place, index in enumerate(order) if place != index}
    for slot, index in moved.items():
        slot.source_group_id = sources[index]
    Slot.objects.bulk_update(moved, ["source_group"], batch_size=200)
    return {slot: occupants[index] for slot, index in moved.items()}
