"""Giving a league that has begun the matches that it lacks, as when somebody enters late."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from tournament.formats import league
from tournament.formats.fixtures import Fixture, Position
from tournament.formats.seats import seat_late_pairs
from tournament.models import Group, Match, Seat, Sitting, Slot
from tournament.services.fixtures import create_matches


def complete_round_robin(group: Group, kept: Collection[int]) -> None:
    """Matches still to come may change rounds to make room. Those under way, or in a `kept` round, do not."""
    slots = list(group.slots.all())
    seated = _positions(group, slots)
    if not (missing := _missing(slots, seated, group.stage.legs)):
        return
    missing = seat_late_pairs(missing, seated.values())
    rounds = dict(group.matches.current().order_by().values_list("pk", "round"))
    to_come = group.matches.open().filter(sheet__is_begun=False).exclude(round__in=kept)
    under_way = set(to_come.under_way(group.stage.tournament).order_by().values_list("pk", flat=True))
    movable = [pk for pk in to_come.values_list("pk", flat=True) if pk not in under_way]
    busy: dict[int, set[int]] = defaultdict(set)
    for pk in rounds.keys() - movable:
        busy[rounds[pk]].update(seated[pk])
    planned = [((seated[pk][0], seated[pk][1]), rounds[pk]) for pk in movable]
    fitted = league.add_to_rounds(planned, missing, busy)
    _move({pk: number for pk, number in zip(movable, fitted, strict=False) if number != rounds[pk]})
    added = sorted(zip(fitted[len(movable) :], missing, strict=True))
    fixtures = [Fixture(number, tuple(map(Position, pair))) for number, pair in added]
    create_matches(group.stage, [(group, slots, fixtures)], group.next_match_number())


def _positions(group: Group, slots: Sequence[Slot]) -> dict[int, list[int]]:
    """Who meets in each match, by its key. Plain rows, because a league can have 20,000 matches."""
    position = {slot.pk: slot.position for slot in slots}
    seated: dict[int, list[int]] = defaultdict(list)
    seats = Seat.objects.filter(match__in=group.matches.current(), slot__isnull=False)
    for match, slot in seats.order_by("index").values_list("match", "slot"):
        seated[match].append(position[slot])
    return seated


def _missing(slots: Sequence[Slot], seated: Mapping[int, list[int]], legs: int) -> list[league.Pair]:
    planned = Counter(map(tuple, map(sorted, seated.values())))
    # With those who left too, so that a newcomer gets the walkovers that the others got.
    counted = [slot.position for slot in slots if slot.departure != Slot.Departure.ANNULLED and not slot.is_empty]
    return [pair for pair in combinations(counted, 2) for _leg in range(legs - planned[pair])]


def _move(rounds: Mapping[int, int]) -> None:
    """A call that was made for a match's old round goes."""
    Sitting.objects.filter(match__in=rounds).delete()
    by_round = defaultdict(list)
    for pk, number in rounds.items():
        by_round[number].append(pk)
    for number, keys in by_round.items():
        Match.objects.filter(pk__in=keys).update(round=number)
