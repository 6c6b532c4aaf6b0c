"""Carrying results forward: who sits where in later matches, and who is champion.

Places are filled as soon as their source is settled, and refilled freely while nothing has been played there.
After that the writer must choose: keep the occupants, or set the played matches aside and replay them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from uuid import uuid4

from django.db import transaction

from scoring.models import Sheet
from tournament.formats.seeding import keep_apart
from tournament.models import Group, Match, Occupant, Player, Seat, Slot, Stage, Tournament, Vacancy
from tournament.services import forfeits
from tournament.services.writing import Downstream, Write
from tournament.standings import RunnersUp, Standing

Moves = Sequence[tuple[Slot | Seat, Occupant]]


@dataclass(frozen=True)
class Unseating:
    where: str
    before: str
    after: str


@dataclass
class Effects:
    """What a correction does to later matches, in words."""

    unseatings: list[Unseating] = field(default_factory=list)
    played: list[str] = field(default_factory=list)

    def need_an_answer(self, choice: Downstream) -> bool:
        if choice is Downstream.PREVIEW:
            return bool(self.unseatings or self.played)
        return choice is Downstream.GUARD and bool(self.played)


class DownstreamChange(Exception):
    """The write was not saved, because its author has yet to see and accept these effects."""

    def __init__(self, effects: Effects) -> None:
        super().__init__()
        self.effects = effects


def after_match(write: Write, match: Match, settle: bool = True) -> None:
    """Call when a match's sheet has changed. To change several, `settle` their group once, afterwards."""
    _hand_on(write, _refresh(match))
    if settle:
        after_group(write, match.group)


def after_group(write: Write, group: Group) -> None:
    """Call when anything that a group's standing depends on has changed."""
    write.touched.add(group.pk)
    moves = _settle(group.pk)
    if _hand_on(write, moves) and (stage := write.stage(group.stage)).wildcards:
        # The group's old qualifiers were kept. Runners-up who have no place yet are chosen around them.
        waiting = [(slot, each) for slot, each in _wildcards(stage) if slot.occupant is Vacancy.PENDING]
        _hand_on(write, waiting)


def reseat(write: Write, moves: Moves) -> bool:
    """Make these moves unless they would upset a match that has begun, and say whether they were made."""
    with transaction.atomic():
        upsets = bool(_Cascade(write).run(moves).played)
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
        effects = _Cascade(write).run(moves)
        if effects.need_an_answer(choice):
            raise DownstreamChange(effects)
        stand = not effects.played or choice is Downstream.REPLAY
        transaction.set_rollback(not stand)
    return stand


def _mark_kept(write: Write, places: Sequence[Slot | Seat], is_kept: bool) -> None:
    for place in places:
        type(place).objects.filter(pk=place.pk).update(is_kept=is_kept)
        write.touched.add(place.group_id if isinstance(place, Slot) else place.match.group_id)


class _Cascade:
    """Makes moves and everything that follows from them, setting played matches aside on the way."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.effects = Effects()
        self.groups: set[int] = set()

    def run(self, moves: Moves) -> Effects:
        self._move_all(moves)
        while self.groups:
            self.write.touched |= self.groups
            earliest = Group.objects.filter(pk__in=self.groups).values_list("pk", flat=True)[0]
            self.groups.remove(earliest)
            self._move_all(_settle(earliest))
        return self.effects

    def _move_all(self, moves: Moves) -> None:
        seats: list[tuple[Seat, Occupant]] = []
        for place, occupant in moves:
            if isinstance(place, Seat):
                seats.append((place, occupant))
            elif place.occupant != occupant:
                self._report(place, occupant, str(place.group))
                _occupy(place, occupant)
                self.groups.add(place.group_id)
                seats += [(seat, occupant) for seat in place.seats.all()]
        changed = {seat.match_id: None for seat, occupant in seats if self._move_seat(seat, occupant)}
        for match in Match.objects.filter(pk__in=changed).select_related("sheet", "group"):
            self.groups.add(match.group_id)
            self._move_all(_refresh(match))

    def _move_seat(self, seat: Seat, occupant: Occupant) -> bool:
        if seat.occupant == occupant:
            return False
        match = Match.objects.select_related("sheet", "group__stage").get(pk=seat.match_id)
        if seat.source_match_id:
            self._report(seat, occupant, match.where)
        if match.sheet.is_begun:
            self.effects.played.append(f"{match.where}: {match}")
        _start_afresh(match)
        _occupy(seat, occupant)
        return True

    def _report(self, place: Slot | Seat, occupant: Occupant, where: str) -> None:
        if place.player:
            after = "" if isinstance(occupant, Vacancy) else Player.objects.get(pk=occupant).name
            self.effects.unseatings.append(Unseating(where, place.player.name, after))


def _occupy(place: Slot | Seat, occupant: Occupant) -> None:
    place.occupant, place.is_kept = occupant, False
    if isinstance(place, Slot):
        place.departure = Slot.Departure.LEFT if place.player and not place.player.is_active else ""
        place.save(update_fields=["player", "is_empty", "is_kept", "departure"])
    else:
        place.played_by = None
        place.save(update_fields=["player", "is_empty", "is_kept", "played_by"])


def _start_afresh(match: Match) -> None:
    """Give a match a blank sheet for its new players. A written sheet stays with those who played it."""
    sheet = match.sheet
    match.links.all().delete()
    if not sheet.entries.exists():
        # A form opened for the earlier players must not count for the new ones.
        Sheet.objects.filter(pk=sheet.pk).update(version=uuid4())
        return
    match.sheet = Sheet.objects.create(
        game=sheet.game, rules=match.group.stage.house_rules, seats=sheet.seats, needs_winner=sheet.needs_winner
    )
    match.save(update_fields=["sheet"])
    shelved = Match.objects.create(
        group=match.group,
        round=match.round,
        number=match.number,
        part=match.part,
        steps_left=match.steps_left,
        status=Match.Status.SHELVED,
        sheet=sheet,
    )
    Seat.objects.bulk_create(
        Seat(match=shelved, index=seat.index, player=seat.player, played_by=seat.played_by)
        for seat in match.seats.all()
    )


def _refresh(match: Match) -> Moves:
    """Bring a match's status up to date, and return whom it sends where."""
    occupants = [seat.occupant for seat in Seat.objects.filter(match=match)]
    match.status = match.status_with(occupants)
    if match.status == Match.Status.READY and forfeits.for_absentees(match):
        match.status = match.status_with(occupants)
    match.save(update_fields=["status", "awaits_confirmation"])
    return [(seat, match.outcome_with(occupants)[seat.takes_loser]) for seat in match.feeds.all()]


def _settle(group_id: int) -> Moves:
    """Note whether a group is settled, crown its winner if that ends the event, and return whom it sends where."""
    group = Group.objects.select_related("stage__tournament").get(pk=group_id)
    standing = Standing(group)
    stage = group.stage
    Group.objects.filter(pk=group.pk).update(is_settled=standing.is_settled)
    if stage.group_count == 1 and stage.is_last:
        winner = standing.finisher(1)
        champion = None if isinstance(winner, Vacancy) else winner
        Tournament.objects.filter(pk=stage.tournament_id).update(champion=champion)
    direct = [(slot, standing.finisher(slot.source_rank or 0)) for slot in group.feeds.all()]
    return [*direct, *(_wildcards(stage, reseating=group.pk) if stage.wildcards else ())]


def _wildcards(stage: Stage, reseating: int | None = None) -> Moves:
    if (after := stage.neighbour(+1)) is None:
        return []
    everyone = Slot.objects.filter(group__stage=after)
    slots = list(everyone.filter(source_group=None).order_by("source_rank"))
    runners_up = RunnersUp(stage, reseating)
    if runners_up.chosen is None:
        return [(slot, Vacancy.PENDING) for slot in slots]
    chosen = runners_up.chosen[: len(slots)]
    if after.shape.is_bracket and after.group_count == 1:
        taken = dict(everyone.exclude(source_group=None).values_list("position", "source_group"))
        origins = [runners_up.origins[player].group.pk for player in chosen]
        by_seed = {slot.position: slot for slot in slots}
        seeds = keep_apart(origins, list(by_seed)[: len(chosen)], taken, len(taken) + len(slots))
        slots[: len(seeds)] = [by_seed[seed] for seed in seeds]
    return list(zip_longest(slots, chosen, fillvalue=Vacancy.NOBODY))  # type: ignore[arg-type]
