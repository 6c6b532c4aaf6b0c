"""Moving players into places, with all that follows from it."""

from uuid import uuid4

from scoring.models import Sheet
from tournament.models import Group, LiveMatch, Match, Occupant, Seat, Sitting, Slot
from tournament.services.effects import Effects as Effects
from tournament.services.effects import Unseating as Unseating
from tournament.services.sources import Moves, from_group, from_match
from tournament.services.writing import Write


class Cascade:
    """Makes moves and everything that follows from them, setting played matches aside on the way."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.effects = Effects()
        self.groups: set[int] = set()
        self.reseated: set[int] = set()

    def run(self, moves: Moves) -> Effects:
        """The effects name only the matches whose entries were set aside."""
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
                _occupy(place, occupant)
                self.groups.add(place.group_id)
                self._touch_candidates(place)
                seats += [(seat, occupant) for seat in place.seats.all()]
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
        if seat.player_id:
            self.reseated.add(match.pk)
            _forget_players(match)
        if match.sheet.is_begun:
            self.effects.played.append(f"{match.where}: {match}")
        _start_afresh(match)
        _occupy(seat, occupant)
        return True


def _occupy(place: Slot | Seat, occupant: Occupant) -> None:
    place.occupant, place.is_kept = occupant, False
    if isinstance(place, Slot):
        place.departure = Slot.Departure.LEFT if place.player and not place.player.is_active else ""
        place.save(update_fields=["player", "is_empty", "is_kept", "departure"])
    else:
        place.played_by = None
        place.save(update_fields=["player", "is_empty", "is_kept", "played_by"])


def _forget_players(match: Match) -> None:
    """Their code, their call to a table, their cards and their report are not the next players'."""
    match.links.all().delete()
    Sitting.objects.filter(match=match).delete()
    LiveMatch.objects.filter(match=match).delete()
    Match.objects.filter(pk=match.pk).update(awaits_confirmation=False, reported_from="", was_timed=False)


def _start_afresh(match: Match) -> None:
    """Give a match a blank sheet for its new players. A written sheet stays with those who played it."""
    sheet = match.sheet
    if not sheet.entries.exists():
        # A form opened for the earlier players must not count for the new ones.
        Sheet.objects.filter(pk=sheet.pk).update(version=uuid4(), is_begun=False)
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
        for_place=match.for_place,
        status=Match.Status.SHELVED,
        sheet=sheet,
    )
    Seat.objects.bulk_create(
        Seat(match=shelved, index=seat.index, player=seat.player, played_by=seat.played_by)
        for seat in match.seats.all()
    )
