"""Carrying results forward: who sits where in later matches, and who is champion.

Places are filled as soon as their source is settled, and refilled freely while nothing has been played there.
After that the writer must choose: keep the occupants, or set the played matches aside and replay them.
"""

from collections.abc import Iterable, Sequence

from django.db import transaction

from tournament.models import Group, Match, Seat, Slot, Vacancy
from tournament.services.cascade import Cascade, Effects
from tournament.services.sources import Moves, from_group, from_match, wildcards
from tournament.services.writing import Downstream, Write


class DownstreamChange(Exception):
    """The write was not saved, because its author has yet to see and accept these effects."""

    def __init__(self, effects: Effects) -> None:
        super().__init__()
        self.effects = effects


def after_match(write: Write, match: Match, settle: bool = True) -> None:
    """Call when a match's sheet has changed. To change several, `settle` their group once, afterwards."""
    _hand_on(write, from_match(match))
    if settle:
        after_group(write, match.group)


def after_group(write: Write, group: Group) -> None:
    """Call when anything that a group's standing depends on has changed."""
    write.touched.add(group.pk)
    moves = from_group(group.pk)
    if _hand_on(write, moves) and (stage := write.stage(group.stage)).wildcards:
        # The group's old qualifiers were kept. Runners-up who have no place yet are chosen around them.
        waiting = [(slot, each) for slot, each in wildcards(stage) if slot.occupant is Vacancy.PENDING]
        _hand_on(write, waiting)


def reseat(write: Write, moves: Moves) -> bool:
    """Make these moves unless they would upset a match that has begun, and say whether they were made."""
    with transaction.atomic():
        upsets = bool(Cascade(write).run(moves).played)
        transaction.set_rollback(upsets)
    return not upsets


def after_groups(write: Write, groups: Iterable[Group]) -> None:
    for group in groups:
        after_group(write, group)


def _hand_on(write: Write, moves: Moves) -> bool:
    """Seat all that one source sends on, or keep everyone where they are, and say whether they were kept.

    It is all or none, because half of a swap would put somebody in two places.
    """
    changes = [place for place, occupant in moves if place.occupant != occupant]
    choice = write.by.downstream
    if changes and all(place.is_kept for place in changes) and choice is not Downstream.REPLAY:
        return True
    were_kept = [place for place, _ in moves if place.is_kept]
    occupied = [place for place, _ in moves if place.occupant is not Vacancy.PENDING]
    keeps = bool(changes) and not _try_moves(write, moves)
    _mark_kept(write, occupied if keeps else were_kept, keeps)
    return keeps


def _try_moves(write: Write, moves: Moves) -> bool:
    choice = write.by.downstream
    with transaction.atomic():
        effects = Cascade(write).run(moves)
        if effects.need_an_answer(choice):
            # The write goes on as a replay, so that its author sees all that it does, and is then rolled back.
            if isinstance(write.objection, DownstreamChange):
                effects = write.objection.effects + effects
            write.objection = DownstreamChange(effects)
            return True
        stand = not effects.played or choice is Downstream.REPLAY
        transaction.set_rollback(not stand)
    return stand


def _mark_kept(write: Write, places: Sequence[Slot | Seat], is_kept: bool) -> None:
    for place in places:
        type(place).objects.filter(pk=place.pk).update(is_kept=is_kept)
        write.touched.add(place.group_id if isinstance(place, Slot) else place.match.group_id)
