"""Changing a group's remaining matches after play has begun. Whatever has been played stays."""

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats import tables
from tournament.formats.fixtures import Fixture, Part, Position
from tournament.models import Group, Match, Player, Seat, Slot, Stage
from tournament.services import forfeits, progress, swiss
from tournament.services.fixtures import create_matches
from tournament.services.round_robin import complete_round_robin
from tournament.services.writing import Refused, Write


def make_room(write: Write, slot: Slot, kept_round: int = 0) -> None:
    """Give matches to a slot that was just added."""
    if slot.group.stage.shape.is_bracket:
        _take_a_bye(write, slot)
    else:
        replan(slot.group, kept_round, write)
        forfeit_for_leavers(write, slot.group)


def forfeit_for_leavers(write: Write, group: Group) -> None:
    gone = Player.objects.filter(slots__group=group).exclude(status=Player.Status.ACTIVE)
    for pk in dict.fromkeys(group.matches.to_play().filter(seats__player__in=gone).values_list("pk", flat=True)):
        match = Match.objects.select_related("sheet", "group").get(pk=pk)
        forfeits.for_absentees(match)
        progress.after_match(write, match, settle=False)


def replan(group: Group, kept_round: int = 0, write: Write | None = None) -> None:
    """Fit the matches still to come to the players who are there now. A kept or timed round stays as it is."""
    shape, kept = group.stage.shape, {kept_round, group.stage.timed_round()}
    if shape.is_round_robin:
        complete_round_robin(group, kept)
    elif shape.has_tables:
        spared = write.spared(group.matches.filter(sheet__is_begun=False).exclude(round__in=kept)) if write else ()
        _reseat_tables(group, kept | set(group.matches.filter(pk__in=spared).values_list("round", flat=True)))
    elif write and write.by.sees_previews:
        swiss.propose_again(group)
    else:
        # A round is proposed for every group at once, so it is taken back for all.
        Sheet.objects.filter(match__group__stage=group.stage, match__status=Match.Status.PROPOSED).delete()


def current_round(group: Group) -> int:
    return group.matches.open().values_list("round", flat=True).first() or 0


def _positions(group: Group) -> dict[Match, tuple[int, ...]]:
    matches = group.matches.current().select_related("sheet").prefetch_related("seats__slot")
    return {match: tuple(seat.slot.position for seat in match.seats.all() if seat.slot) for match in matches}


def _present(slots: list[Slot]) -> list[int]:
    return [slot.position for slot in slots if not slot.departure and not slot.is_empty]


def _add(group: Group, slots: list[Slot], rounds_and_tables: list[tuple[int, tuple[int, ...]]]) -> None:
    fixtures = [Fixture(number, tuple(map(Position, table))) for number, table in sorted(rounds_and_tables)]
    create_matches(group.stage, [(group, slots, fixtures)], group.next_match_number())


def _reseat_tables(group: Group, kept: set[int]) -> None:
    """Seat afresh every round that has not begun. In one that has, a leaver's table plays on without them."""
    slots, seated = list(group.slots.all()), _positions(group)
    present, stage = _present(slots), group.stage
    fixed = {match.round for match in seated if match.sheet.is_begun or match.status == Match.Status.CANCELLED}
    fixed |= kept
    free = [number for number in range(1, stage.rounds + 1) if number not in fixed]
    dropped, added = [match for match in seated if match.round in free], []
    if len(present) > 1:
        met = [table for match, table in seated.items() if match.round in fixed]
        rounds = tables.seat_rounds(present, stage.seats, len(free), met) if free else []
        if stage.fixture_version > 1:
            rounds = tables.with_first_seats_shared(rounds, met)
        added = [(number, table) for number, each in zip(free, rounds, strict=True) for table in each]
    Sheet.objects.filter(match__in=dropped).delete()
    _add(group, slots, added)


def _take_a_bye(write: Write, slot: Slot) -> None:
    """The weakest seed's bye goes first."""
    byes = Seat.objects.filter(match__group=slot.group, match__round=1, match__status=Match.Status.BYE, slot=None)
    for seat in sorted(byes, key=lambda seat: -(seat.match.seats.all()[0].slot or slot).position):
        if progress.reseat(write, [(seat, slot.occupant)]):
            Seat.objects.filter(pk=seat.pk).update(slot=slot)
            _add_third_place(write, slot.group)
            return
    raise Refused(_("The bracket has begun, and has no bye left for %s to take.") % slot.player)


def _add_third_place(write: Write, group: Group) -> None:
    """A knockout of three had none."""
    stage = group.stage
    if (
        not stage.options.has_third_place
        or stage.format != Stage.Kind.KNOCKOUT
        or group.matches.filter(part=Part.THIRD_PLACE)
    ):
        return
    [match] = create_matches(
        stage, [(group, [], [Fixture(2, (None, None), Part.THIRD_PLACE)])], group.next_match_number()
    )
    Match.objects.filter(pk=match.pk).update(status=Match.Status.WAITING)
    for index, semi_final in enumerate(group.matches.current().filter(round=1)):
        match.seats.filter(index=index).update(source_match=semi_final, takes_loser=True, is_empty=False)
        progress.after_match(write, semi_final, settle=False)
