"""Where a group stands. Always derived from the sheets and the organiser's rulings, never stored."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from scoring.league import Meeting, Table, rank
from tournament.formats.fixtures import Part
from tournament.models import Group, Lot, Match, Occupant, Player, Seat, Slot, Vacancy

# Players who share a rank, by primary key.
Tier = tuple[int, ...]


@dataclass(frozen=True)
class Played:
    """The little of a match that standings need: light enough to load thousands."""

    pk: int
    round: int
    part: str
    status: str
    players: tuple[int, ...]
    meeting: Meeting[int] | None


class Standing:
    def __init__(self, group: Group) -> None:
        self.group = group
        self.stage = group.stage

    @cached_property
    def slots(self) -> list[Slot]:
        return list(self.group.slots.select_related("player", "source_group__stage"))

    @cached_property
    def players(self) -> dict[int, Player]:
        return {slot.player.pk: slot.player for slot in self.slots if slot.player}

    @cached_property
    def matches(self) -> list[Played]:
        seated = defaultdict(list)
        seats = Seat.objects.filter(match__group=self.group, player__isnull=False)
        for match, player in seats.values_list("match", "player"):
            seated[match].append(player)
        rows = (
            self.group.matches.current()
            .order_by("round", "number")
            .values_list("pk", "round", "part", "status", "sheet__scores", "sheet__places", "sheet__tallies")
        )
        return [
            Played(
                pk,
                round_,
                part,
                status,
                players := tuple(seated[pk]),
                Meeting(players, tuple(scores), tuple(places), tallies) if status == Match.Status.FINISHED else None,
            )
            for pk, round_, part, status, scores, places, tallies in rows
        ]

    @cached_property
    def meetings(self) -> list[Meeting[int]]:
        return [match.meeting for match in self.matches if match.meeting]

    @cached_property
    def lots(self) -> dict[Lot, list[int]]:
        by_number = {player.number: pk for pk, player in self.players.items()}
        return {lot: [by_number[n] for n in lot.order if n in by_number] for lot in self.group.lots.all()}

    @cached_property
    def table(self) -> Table[int]:
        return rank(list(self.players), self.meetings, self.stage.scheme, lots=list(self.lots.values()))

    @cached_property
    def tiers(self) -> list[Tier]:
        """Everyone, best first."""
        if self.stage.shape.is_bracket:
            return [part for tier in self._tiers_by_progress() for part in self._split_by_lot(tier)]
        return [tuple(row.player for row in rows) for _, rows in groupby(self.table.rows, lambda row: row.rank)]

    @cached_property
    def is_complete(self) -> bool:
        """Nothing is left to play."""
        return not self.group.matches.open().exists() and all(slot.occupant != Vacancy.PENDING for slot in self.slots)

    @cached_property
    def is_uneven(self) -> bool:
        """Play is over, and some had more matches than others."""
        if not self.stage.shape.is_round_robin or not self.is_complete:
            return False
        return len({row.played for row in self.table.rows}) > 1

    @cached_property
    def places_at_stake(self) -> int:
        return 1 if self.stage.is_last else self.stage.advance

    @cached_property
    def blocking_ties(self) -> list[Tier]:
        """Dead ties for the places that matter."""
        if not self.is_complete:
            return []
        ties, ahead = [], 0
        for tier in self.tiers:
            if ahead < self.places_at_stake and len(tier) > 1:
                ties.append(tier)
            ahead += len(tier)
        return ties

    @property
    def awaits_acceptance(self) -> bool:
        return self.is_uneven and not self.group.uneven_accepted

    @cached_property
    def is_settled(self) -> bool:
        return self.is_complete and not self.awaits_acceptance and not self.blocking_ties

    @cached_property
    def finishers(self) -> list[int]:
        """In the order in which they qualify. Only meaningful once settled."""
        return [player for tier in self.tiers for player in tier]

    def finisher(self, rank: int) -> Occupant:
        if not self.is_settled:
            return Vacancy.PENDING
        return self.finishers[rank - 1] if rank <= len(self.finishers) else Vacancy.NOBODY

    def _tiers_by_progress(self) -> list[Tier]:
        """By the last round reached, then by winning in it, then by the third-place match."""
        reached = dict.fromkeys(self.players, (0, False))
        bronze = dict.fromkeys(self.players, False)
        for match in self.matches:
            for seat, player in enumerate(match.players):
                won = match.status == Match.Status.BYE or bool(match.meeting and match.meeting.places[seat] == 1)
                if match.part == Part.THIRD_PLACE:
                    bronze[player] = won
                else:
                    reached[player] = (match.round, won)
        merit = {player: (reached[player], bronze[player]) for player in self.players}
        return [tuple(tier) for _, tier in groupby(sorted(merit, key=merit.__getitem__, reverse=True), merit.get)]

    def _split_by_lot(self, tier: Tier) -> list[Tier]:
        for order in self.lots.values():
            if set(tier) <= set(order):
                return [(player,) for player in order if player in tier]
        return [tier]
