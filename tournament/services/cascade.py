"""Moving players into places, with all that follows from it."""

from dataclasses import dataclass, field
from uuid import uuid4

from scoring.models import Sheet
from tournament.models import Group, Match, Occupant, Player, Seat, Slot, Vacancy
from tournament.services.sources import Moves, from_group, from_match
from tournament.services.writing import Downstream, Write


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
    called_off: list[str] = field(default_factory=list)

    def __add__(self, other: "Effects") -> "Effects":
        return Effects(
            self.unseatings + other.unseatings, self.played + other.played, self.called_off + other.called_off
        )

    def need_an_answer(self, choice: Downstream) -> bool:
        if choice is Downstream.PREVIEW:
            return bool(self.unseatings or self.played or self.called_off)
        return choice is Downstream.GUARD and bool(self.played)


class Cascade:
    """Makes moves and everything that follows from them, setting played matches aside on the way."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.effects = Effects()
        self.groups: set[int] = set()
        self.called_off: set[int] = set()

    def run(self, moves: Moves) -> Effects:
        self._move_all(moves)
        while self.groups:
            self.write.touched |= self.groups
            earliest = Group.objects.filter(pk__in=self.groups).values_list("pk", flat=True)[0]
            self.groups.remove(earliest)
            self._move_all(from_group(earliest))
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
                self._touch_candidates(place)
                seats += [(seat, occupant) for seat in place.seats.all()]
        self._report_called_off(seats)
        changed = {seat.match_id: None for seat, occupant in seats if self._move_seat(seat, occupant)}
        for match in Match.objects.filter(pk__in=changed).select_related("sheet", "group"):
            self.groups.add(match.group_id)
            self._move_all(from_match(match))

    def _touch_candidates(self, slot: Slot) -> None:
        """A runner-up's place shows in every group that could have filled it."""
        if slot.source_group_id is None:
            before = Group.objects.filter(stage=slot.group.stage.neighbour(-1))
            self.write.touched.update(before.values_list("pk", flat=True))

    def _move_seat(self, seat: Seat, occupant: Occupant) -> bool:
        if seat.occupant == occupant:
            return False
        match = Match.objects.select_related("sheet", "group__stage").get(pk=seat.match_id)
        if seat.source_match_id and seat.match_id not in self.called_off:
            self._report(seat, occupant, match.where)
        if match.sheet.is_begun:
            self.effects.played.append(f"{match.where}: {match}")
        _start_afresh(match)
        _occupy(seat, occupant)
        return True

    def _report_called_off(self, moves: list[tuple[Seat, Occupant]]) -> None:
        """A seat that nobody will fill ends its match, as when a final no longer needs playing again."""
        for seat, occupant in moves:
            is_emptied = occupant is Vacancy.NOBODY and seat.player_id and seat.source_match_id
            if is_emptied and seat.match_id not in self.called_off:
                self.called_off.add(seat.match_id)
                self.effects.called_off.append(f"{seat.match.where}: {seat.match}")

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
