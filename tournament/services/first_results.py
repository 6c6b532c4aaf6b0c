"""Many first results at once, as from a file.

A first result only fills places that were pending, so nobody can be unseated and the rows can be written in bulk.
Whatever is less plain, such as a bye, a leaver or a place that is already taken, is handed to `progress`.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import uuid4

from scoring.models import Entry
from scoring.writing import SUMS
from tournament.models import Group, Match, Occupant, Player, Seat, Slot, Vacancy
from tournament.models.prepared import insert_each, update_each
from tournament.services import progress
from tournament.services.wildcards import waits_for_wildcards
from tournament.services.writing import Write
from tournament.standings import standings_of


def save_first_results(write: Write, written: Sequence[tuple[Match, Entry]]) -> None:
    """Each entry is the first on its match's sheet, and ends it. Settle the matches' groups afterwards."""
    matches = [match for match, _entry in written]
    insert_each([entry for _match, entry in written])
    update_each([match.sheet for match in matches], (*SUMS, "equipment"))
    for match in matches:
        match.status, match.awaits_confirmation, match.reported_from = Match.Status.FINISHED, False, ""
    finished = Match.objects.filter(pk__in=[match.pk for match in matches])
    finished.update(status=Match.Status.FINISHED, awaits_confirmation=False, reported_from="")
    _send_on(write, {match.pk: match for match in matches if match.group.stage.shape.is_bracket})


def settle_together(write: Write, groups: Collection[Group]) -> None:
    """The same as `progress.after_groups`."""
    feeds = defaultdict(list)
    for slot in Slot.objects.filter(source_group__in=groups):
        feeds[slot.source_group_id].append(slot)
    fresh = Group.objects.filter(pk__in=[group.pk for group in groups]).prefetch_related("stage__tournament")
    plain: list[Group] = []
    others: list[Group] = []
    for group in fresh:
        is_plain = group.stage.group_count > 1 and not group.is_settled and all(map(_is_open, feeds[group.pk]))
        (plain if is_plain else others).append(group)
    standings = standings_of(plain)
    at_once = {stage for stage in {group.stage for group in plain} if not waits_for_wildcards(stage)}
    sending = [each for each in standings if each.stage in at_once]
    moves = [(slot, each.finisher(slot.source_rank or 0)) for each in sending for slot in feeds[each.group.pk]]
    Group.objects.filter(pk__in=[each.group.pk for each in standings if each.is_settled]).update(is_settled=True)
    write.touched.update(group.pk for group in plain)
    later = _fill_slots(write, [(slot, occupant) for slot, occupant in moves if occupant is not Vacancy.PENDING])
    # Any one group of a stage hands on all its best runners-up, and all who go to a consolation stage.
    one_of_each = {group.stage_id: group for group in plain}.values()
    for_runners_up = [group for group in one_of_each if group.stage.wildcards or group.stage.consolation]
    progress.after_groups(write, [*others, *for_runners_up, *Group.objects.filter(pk__in=later)])


def _is_open(place: Slot | Seat) -> bool:
    return place.occupant is Vacancy.PENDING and not place.is_kept


def _send_on(write: Write, matches: dict[int, Match]) -> None:
    """Seat the winners and losers of these bracket matches."""
    feeds = defaultdict(list)
    for seat in Seat.objects.filter(source_match__in=matches):
        feeds[seat.source_match_id].append(seat)
    occupants = _occupants(matches)
    plain = {pk: match.outcome_with(occupants[pk]) for pk, match in matches.items() if all(map(_is_open, feeds[pk]))}
    _fill_seats(write, [(seat, outcome[seat.takes_loser]) for pk, outcome in plain.items() for seat in feeds[pk]])
    _one_by_one(write, [pk for pk in matches if pk not in plain])


def _fill_slots(write: Write, moves: Sequence[tuple[Slot, Occupant]]) -> set[int]:
    """Returns their groups."""
    gone = _leavers(write)
    for slot, occupant in moves:
        slot.occupant, slot.departure = occupant, Slot.Departure.LEFT if occupant in gone else ""
    update_each([slot for slot, _occupant in moves], ["player", "is_empty", "departure"])
    by_slot: dict[int | None, Occupant] = {slot.pk: occupant for slot, occupant in moves}
    _fill_seats(write, [(seat, by_slot[seat.slot_id]) for seat in Seat.objects.filter(slot__in=by_slot)])
    return {slot.group_id for slot, _occupant in moves}


def _fill_seats(write: Write, moves: Sequence[tuple[Seat, Occupant]]) -> None:
    for seat, occupant in moves:
        seat.occupant = occupant
    update_each([seat for seat, _occupant in moves], ["player", "is_empty"])
    matches = Match.objects.select_related("sheet").in_bulk({seat.match_id for seat, _occupant in moves})
    for match in matches.values():
        # A form that was opened before its players were known must not count for them.
        match.sheet.version = uuid4()
    update_each([match.sheet for match in matches.values()], ["version"])
    occupants, gone = _occupants(matches), _leavers(write)
    ready, others = [], []
    for pk, match in matches.items():
        status = match.status_with(occupants[pk])
        if status == Match.Status.READY and gone.isdisjoint(occupants[pk]):
            ready.append(pk)
        elif status != Match.Status.WAITING:
            others.append(pk)
    Match.objects.filter(pk__in=ready).update(status=Match.Status.READY)
    _one_by_one(write, others)


def _one_by_one(write: Write, matches: Sequence[int]) -> None:
    for pk in matches:
        # Read afresh: an earlier one may have changed it.
        progress.after_match(write, Match.objects.select_related("sheet", "group").get(pk=pk), settle=False)


def _occupants(matches: Collection[int]) -> dict[int, list[Occupant]]:
    found = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches):
        found[seat.match_id].append(seat.occupant)
    return found


def _leavers(write: Write) -> set[Occupant]:
    return set(write.tournament.players.exclude(status=Player.Status.ACTIVE).values_list("pk", flat=True))
