"""Who sits where and who stands where, at one moment of a write. It makes a fixed number of queries."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.db.models import F, Q, QuerySet

from scoring.bidi import isolated
from scoring.models import Entry
from tournament.models import Group, Match, Seat, Slot, Tournament
from tournament.models.matches import AUTOMATIC, MatchQuerySet
from tournament.standings import Standing, standings_of


class Pairing(NamedTuple):
    """The little of a match that a comparison needs."""

    group: int
    round: int
    part: str
    steps_left: int | None
    for_place: int | None
    status: str
    is_by_hand: bool
    # By seat: whoever really sat there, and whether the seat is filled from an earlier match.
    players: tuple[int | None, ...]
    is_fed: tuple[bool, ...]


class Pairings(Mapping[int, Pairing]):
    """By the match's key. They stay plain rows until asked for, since few of them change."""

    def __init__(self, matches: MatchQuerySet, seats: QuerySet[Seat]) -> None:
        columns = "pk", "group", "round", "part", "steps_left", "for_place", "status", "is_paired_by_hand"
        self._matches = {row[0]: row for row in matches.values_list(*columns)}
        self._seats = sorted(seats.order_by().values_list("match", "index", "played_by", "player", "source_match"))
        self._made: dict[int, Pairing] = {}

    def __getitem__(self, pk: int) -> Pairing:
        if pk not in self._made:
            self._made[pk] = self._make(pk)
        return self._made[pk]

    def _make(self, pk: int) -> Pairing:
        table = self._seats[bisect_left(self._seats, (pk,)) : bisect_left(self._seats, (pk + 1,))]
        players = tuple(played_by or player for _match, _index, played_by, player, _source in table)
        return Pairing._make((*self._matches[pk][1:], players, tuple(seat[-1] is not None for seat in table)))

    def __contains__(self, pk: object) -> bool:
        return pk in self._matches

    def __iter__(self) -> Iterator[int]:
        return iter(self._matches)

    def __len__(self) -> int:
        return len(self._matches)

    def unlike(self, other: "Pairings") -> set[int]:
        """The keys of those that may differ from the other's."""
        matches = set(self._matches.values()).difference(other._matches.values())
        return {row[0] for row in matches.union(set(self._seats).difference(other._seats)) if row[0] in self}


@dataclass(frozen=True)
class Snapshot:
    """Everything is by primary key."""

    groups: dict[int, Group]
    names: dict[int, str]
    # Each slot's group and player.
    slots: dict[int, tuple[int, int | None]]
    pairings: Pairings
    under_way: set[int]
    # Matches whose latest entry followed from a withdrawal.
    walkovers: set[int]
    # Each player's rank, in the groups that are settled.
    ranks: dict[int, dict[int, int]]
    champion: int | None
    has_fixed_draw: bool

    @classmethod
    def of(cls, event: Tournament, origin: Group | None = None, earlier: "Snapshot | None" = None) -> Self:
        """With an origin, only that group and the later stages, which is as far as one of its results can reach.

        After an earlier snapshot, groups that have been settled since are not ranked: there is nothing to compare with.
        """
        scope = Group.objects.filter(stage__tournament=event)
        if origin:
            scope = scope.filter(Q(pk=origin.pk) | Q(stage__number__gt=origin.stage.number))
        groups = {group.pk: group for group in scope.select_related("stage__tournament")}
        matches = Match.objects.filter(group__in=scope).exclude(status=Match.Status.SHELVED).order_by()
        slots = Slot.objects.filter(group__in=scope).order_by("group", "position")
        latest = Entry.objects.filter(sheet__match__in=matches, uuid=F("sheet__version"))
        ranked = earlier.ranks if earlier else groups
        settled = standings_of(group for pk, group in groups.items() if group.is_settled and pk in ranked)
        return cls(
            groups=groups,
            names=dict(event.players.values_list("pk", "name")),
            slots={pk: (group, player) for pk, group, player in slots.values_list("pk", "group", "player")},
            pairings=Pairings(matches, Seat.objects.filter(match__group__in=scope)),
            under_way=set(matches.under_way(event).values_list("pk", flat=True)),
            walkovers=set(latest.filter(data__has_key=AUTOMATIC).values_list("sheet__match", flat=True)),
            ranks={standing.group.pk: _ranks(standing) for standing in settled},
            champion=Tournament.objects.values_list("champion", flat=True).get(pk=event.pk),
            has_fixed_draw=event.has_fixed_draw(),
        )

    def name(self, player: int | None) -> str:
        return isolated(self.names[player]) if player else ""

    def where(self, match: int) -> str:
        each = self.pairings[match]
        return Match(
            group=self.groups[each.group],
            round=each.round,
            part=each.part,
            steps_left=each.steps_left,
            for_place=each.for_place,
        ).where

    def players(self, match: int) -> str:
        return " – ".join(self.name(player) for player in self.pairings[match].players if player)

    def title(self, match: int) -> str:
        return f"{self.where(match)}: {self.players(match)}"


def _ranks(standing: Standing) -> dict[int, int]:
    ranks: dict[int, int] = {}
    for tier in standing.tiers:
        ranks |= dict.fromkeys(tier, len(ranks) + 1)
    return ranks
