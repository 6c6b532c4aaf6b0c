"""Turning a format's plan into matches, seats and blank sheets, in a handful of queries."""

from collections.abc import Sequence

from scoring.models import Sheet
from tournament.formats.fixtures import Fixture, Loser, Position, Source
from tournament.models import Group, Match, Occupant, Seat, Slot, Stage, Vacancy

# A group, its slots in order of position, and the fixtures to add to it.
Plan = tuple[Group, Sequence[Slot], Sequence[Fixture]]


def create_matches(stage: Stage, plans: Sequence[Plan], first_number: int | None = None) -> list[Match]:
    built = [each for plan in plans for each in _build(stage, *plan)]
    # In the order of play: a round of every group, then the next round.
    in_order = sorted((match for match, _ in built), key=lambda match: match.round)
    numbers = stage.free_match_numbers(first_number or stage.next_match_number())
    for match in in_order:
        match.number = next(numbers)
    Sheet.objects.bulk_create(match.sheet for match, _ in built)
    matches = Match.objects.bulk_create(match for match, _ in built)
    Seat.objects.bulk_create(seat for _, seats in built for seat in seats)
    return matches


def _build(
    stage: Stage, group: Group, slots: Sequence[Slot], fixtures: Sequence[Fixture]
) -> list[tuple[Match, list[Seat]]]:
    rules, is_bracket = stage.house_rules, stage.shape.is_bracket
    rounds = {part: sorted({each.round for each in fixtures if each.part == part}) for part in _parts(fixtures)}
    built: list[tuple[Match, list[Seat]]] = []
    for fixture in fixtures:
        match = Match(
            group=group,
            round=fixture.round,
            part=fixture.part.value,
            steps_left=_steps_left(fixture, rounds[fixture.part]) if is_bracket else None,
            for_place=fixture.places.start if fixture.places else None,
            sheet=Sheet(game=stage.tournament.game, rules=rules, seats=len(fixture.sources), needs_winner=is_bracket),
        )
        seats = [_seat(match, index, source, slots, built) for index, source in enumerate(fixture.sources)]
        match.status = match.status_with([seat.occupant for seat in seats])
        built.append((match, seats))
    return built


def _steps_left(fixture: Fixture, rounds: list[int]) -> int:
    return len(fixture.places).bit_length() - 2 if fixture.places else rounds[::-1].index(fixture.round)


def _parts(fixtures: Sequence[Fixture]) -> set[str]:
    return {fixture.part for fixture in fixtures}


def _seat(
    match: Match, index: int, source: Source, slots: Sequence[Slot], earlier: list[tuple[Match, list[Seat]]]
) -> Seat:
    seat = Seat(match=match, index=index)
    occupant: Occupant = Vacancy.NOBODY
    if isinstance(source, Position):
        seat.slot = slot = slots[source.number - 1]
        occupant = slot.occupant
    elif source is not None:
        feeder, its_seats = earlier[source.fixture]
        seat.source_match, seat.takes_loser = feeder, isinstance(source, Loser)
        occupant = feeder.outcome_with([each.occupant for each in its_seats])[seat.takes_loser]
    seat.occupant = occupant
    return seat


def clubs_by_position(slots: Sequence[Slot]) -> dict[int, str]:
    return {slot.position: key for slot in slots if slot.player and (key := slot.player.club_key)}
