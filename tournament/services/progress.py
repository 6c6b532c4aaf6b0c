"""Carrying results forward: who sits where in later matches, and who is champion.

Places are filled as soon as their source is settled, and refilled freely while no match there is under way.
After that the writer must choose: keep the occupants, or set the played matches aside and replay them.
"""

from collections.abc import Iterable

from django.db import transaction

from tournament.models import Group, Match, Occupant, Seat, Slot, Vacancy
from tournament.services.cascade import Cascade
from tournament.services.consolation import into_consolation
from tournament.services.effects import DownstreamChange as DownstreamChange
from tournament.services.effects import Effects
from tournament.services.sources import Moves, from_group, from_match, wildcards
from tournament.services.writing import Downstream, Write


def after_match(write: Write, match: Match, settle: bool = True) -> None:
    """Call when a match's sheet has changed. To change several, `settle` their group once, afterwards."""
    _hand_on(write, from_match(match))
    if settle:
        after_group(write, match.group)


def after_entry(write: Write, match: Match) -> None:
    """As `after_match` without settling, for a match that was read with its seats in this write."""
    _hand_on(write, from_match(match, match.seats.all()))


def after_group(write: Write, group: Group) -> None:
    """Call when anything that a group's standing depends on has changed."""
    write.touched.add(group.pk)
    moves = from_group(group.pk)
    if not _hand_on(write, moves):
        return
    # The group's old qualifiers were kept. Whoever has no place yet is seated around them.
    if (stage := write.stage(group.stage)).wildcards:
        _hand_on(write, _still_waiting(wildcards(stage)))
    if consolation := stage.consolation:
        _hand_on(write, _still_waiting(into_consolation(consolation, stage)))


def _still_waiting(moves: Moves) -> Moves:
    return [(place, occupant) for place, occupant in moves if place.occupant is Vacancy.PENDING]


def reseat(write: Write, moves: Moves) -> bool:
    """Make these moves unless they would upset a match that has begun or is spared, and say whether they were made."""
    with transaction.atomic():
        cascade = Cascade(write)
        upsets = bool(cascade.run(moves).played or write.spared(Match.objects.filter(pk__in=cascade.reseated)))
        transaction.set_rollback(upsets)
    return not upsets


def after_groups(write: Write, groups: Iterable[Group]) -> None:
    for group in groups:
        after_group(write, group)


def _hand_on(write: Write, moves: Moves) -> bool:
    """Seat all that one source sends on, or keep everyone where they are, and say whether they were kept.

    It is all or none, because half of a swap would put somebody in two places.
    """
    changes = [(place, occupant) for place, occupant in moves if place.occupant != occupant]
    if changes and all(_stays_kept(write, *change) for change in changes):
        return True
    if any(place.occupant is not Vacancy.PENDING for place, _ in changes):
        write.watch()
    were_kept = [move for move in moves if move[0].is_kept]
    occupied = [move for move in moves if move[0].occupant is not Vacancy.PENDING]
    keeps = bool(changes) and not _try_moves(write, moves)
    _mark_kept(write, occupied if keeps else were_kept, keeps)
    return keeps


def _stays_kept(write: Write, place: Slot | Seat, occupant: Occupant) -> bool:
    """Keeping answers for the player who was passed over. If another earns the place, a person is asked again."""
    if not place.is_kept or write.frees_kept:
        return False
    if write.by.sees_previews:
        return isinstance(occupant, Vacancy) or occupant == place.passed_over
    return write.by.downstream is not Downstream.REPLAY


def _try_moves(write: Write, moves: Moves) -> bool:
    """Without an answer the write goes on as a replay, so that its author sees all that it does."""
    choice = write.by.downstream
    with transaction.atomic():
        cascade = Cascade(write)
        effects = cascade.run(moves)
        if write.by.sees_previews:
            upsets = write.before is not None and not write.before.under_way.isdisjoint(cascade.reseated)
            write.can_keep |= upsets
        elif (upsets := bool(effects.played)) and choice is Downstream.GUARD:
            earlier = write.objection.effects if isinstance(write.objection, DownstreamChange) else Effects()
            write.objection = DownstreamChange(earlier + effects)
        keeps = upsets and choice is Downstream.KEEP
        transaction.set_rollback(keeps)
    return not keeps


def _mark_kept(write: Write, moves: Moves, is_kept: bool) -> None:
    for place, occupant in moves:
        passed_over = occupant if is_kept and not isinstance(occupant, Vacancy) else None
        type(place).objects.filter(pk=place.pk).update(is_kept=is_kept, passed_over=passed_over)
        write.touched.add(place.group_id if isinstance(place, Slot) else place.match.group_id)
