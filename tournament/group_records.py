"""The stored rows that standings are worked out from, read for many groups at once."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, TextField
from django.db.models.functions import Cast

from scoring.fold import Kind
from scoring.league import Meeting
from scoring.models import Entry
from tournament.models import Adjustment, Group, Lot, Match, Seat, SitOut, Slot, Stage
from tournament.models.matches import AUTOMATIC
from tournament.models.prepared import in_thousands


class Played(NamedTuple):
    """The little of a match that standings need: light enough to load thousands."""

    pk: int
    round: int
    part: str
    status: str
    players: tuple[int, ...]
    meeting: Meeting[int] | None


class GroupRecords:
    """Each kind of row is read when it is first asked for, in one query for all the groups, and then kept.

    Unless a property says otherwise, its key is a group's primary key.
    """

    def __init__(self, groups: Sequence[Group], *, is_for_display: bool = False) -> None:
        self._is_for_display = is_for_display
        self._stage_of = {group.pk: group.stage for group in groups}
        self._groups = list(self._stage_of)
        self._events = {stage.tournament_id for stage in self._stage_of.values()}

    @cached_property
    def slots(self) -> dict[int, list[Slot]]:
        slots = defaultdict(list)
        for slot in in_thousands(Slot.objects.filter(group__in=self._groups), "player", is_shared=self._is_for_display):
            slots[slot.group_id].append(slot)
        return slots

    @cached_property
    def matches(self) -> dict[int, list[Played]]:
        result = (Cast(f"sheet__{column}", TextField()) for column in ("scores", "places", "tallies"))
        current = Match.objects.current().filter(group__in=self._groups)
        seats = current.order_by("round", "number", "pk", "seats__index").values_list(
            "seats__player", "group", "pk", "round", "part", "status", *result
        )
        # A Swiss bye is a win, where a rest in a league is nothing.
        bye_wins = {group: stage.shape.is_paired_by_round for group, stage in self._stage_of.items()}
        matches = defaultdict(list)
        for (group, *match), rows in groupby(seats, itemgetter(slice(1, None))):
            matches[group].append(_played(tuple(row[0] for row in rows if row[0]), bye_wins[group], *match))
        return matches

    def has_open_match(self, group: int) -> bool:
        """Every saved result asks this, and mostly needs nothing else, so it does not load the matches."""
        if "matches" in self.__dict__:
            return any(match.status in Match.OPEN for match in self.matches[group])
        return group in self._with_open_match

    @cached_property
    def _with_open_match(self) -> set[int]:
        if len(self._groups) == 1:
            return set(self._groups if Match.objects.open().filter(group=self._groups[0]).exists() else ())
        groups = Group.objects.filter(Exists(Match.objects.open().filter(group=OuterRef("pk"))), pk__in=self._groups)
        return set(groups.order_by().values_list("pk", flat=True))

    @cached_property
    def lots(self) -> dict[int | None, list[Lot]]:
        lots = defaultdict(list)
        for lot in Lot.objects.filter(group__in=self._groups):
            lots[lot.group_id].append(lot)
        return lots

    @cached_property
    def adjustments(self) -> dict[int, list[Adjustment]]:
        """By stage, since a new draw may have moved their player to another of its groups."""
        adjustments = defaultdict(list)
        stages = {stage.pk for stage in self._stage_of.values()}
        for each in Adjustment.objects.filter(group__stage__in=stages).select_related("player", "group"):
            adjustments[each.group.stage_id].append(each)
        return adjustments

    @cached_property
    def sit_outs(self) -> dict[int, list[tuple[int, int]]]:
        """By stage: each player, with a round that they asked to miss."""
        stages = {stage.pk for stage in self._stage_of.values() if stage.allows_sitting_out}
        asked = defaultdict(list)
        for stage, player, number in SitOut.objects.filter(stage__in=stages).values_list("stage", "player", "round"):
            asked[stage].append((player, number))
        return asked

    @cached_property
    def forfeited_by_leaving(self) -> set[tuple[int, int]]:
        """Each group and player for whom a withdrawal wrote a forfeit that still stands."""
        undone = Entry.objects.filter(sheet=OuterRef("sheet"), replaces=OuterRef("number"))
        forfeits = Entry.objects.filter(
            ~Exists(undone), sheet__match__in=Match.objects.current().filter(group__in=self._groups), kind=Kind.FORFEIT
        )
        seats = forfeits.filter(data__has_key=AUTOMATIC).values_list(
            "sheet__match__group", "sheet__match__seats__player", "sheet__match__seats__index", "data"
        )
        return {(group, player) for group, player, index, data in seats if index in data["absent"]}

    def onward_slots(self, group: int) -> list[Slot]:
        """Those of the next stage that somebody from this group could hold."""
        after = self.stage_after(self._stage_of[group])
        return self._later_slots[after.pk, group] + self._later_slots[after.pk, None] if after else []

    @cached_property
    def _later_slots(self) -> dict[tuple[int, int | None], list[Slot]]:
        """By their stage and their source, which the best runners-up lack."""
        stages = {after.pk for stage in set(self._stage_of.values()) if (after := self.stage_after(stage))}
        ours = Q(source_group__in=self._groups) | Q(source_group=None)
        slots: dict[tuple[int, int | None], list[Slot]] = defaultdict(list)
        for slot in Slot.objects.filter(ours, group__stage__in=stages).annotate(stage=F("group__stage")):
            slots[slot.stage, slot.source_group_id].append(slot)
        return slots

    @cached_property
    def awaited(self) -> dict[int, list[Slot]]:
        """Slots whose players are not known yet, ready to name their source."""
        pending = Slot.objects.filter(group__in=self._groups, player=None, is_empty=False)
        slots = defaultdict(list)
        for slot in pending.select_related("source_group__stage", "group__stage"):
            slots[slot.group_id].append(slot)
        return slots

    @cached_property
    def with_kept_seat(self) -> set[int]:
        kept = Seat.objects.filter(match__group__in=self._groups, is_kept=True)
        return set(kept.order_by().values_list("match__group", flat=True))

    def stage_after(self, stage: Stage) -> Stage | None:
        return stage.neighbour_among(self._stages[stage.tournament_id], +1)

    def stages_beside(self, stage: Stage) -> dict[int, Stage]:
        """All those of its event, by number."""
        return self._stages[stage.tournament_id]

    @cached_property
    def _stages(self) -> dict[int, dict[int, Stage]]:
        stages: dict[int, dict[int, Stage]] = defaultdict(dict)
        for each in Stage.objects.filter(tournament__in=self._events):
            stages[each.tournament_id][each.number] = each
        return stages

    @cached_property
    def field_sizes(self) -> dict[int, int]:
        """How many slots each stage has, by stage."""
        stages = Stage.objects.filter(tournament__in=self._events).order_by()
        return dict(stages.values_list("pk").annotate(size=Count("groups__slots")))

    @cached_property
    def drawn_events(self) -> set[int]:
        """Those whose first stage has a match."""
        matches = Match.objects.filter(group__stage=OuterRef("pk")).exclude(status=Match.Status.PROPOSED)
        stages = Stage.objects.filter(Exists(matches), tournament__in=self._events, number=1)
        return set(stages.values_list("tournament", flat=True))


# Enough for the largest league.
@lru_cache(maxsize=20_480)
def _played(
    players: tuple[int, ...], bye_wins: bool, pk: int, round_: int, part: str, status: str, *result: str
) -> Played:
    """Remembered by its contents, since a large Swiss is read again after each result, with one match changed."""
    meeting = None
    if status == Match.Status.FINISHED:
        scores, places, tallies = map(_parsed, result)
        meeting = Meeting(players, tuple(scores), tuple(places), tallies)
    elif status == Match.Status.BYE and bye_wins and len(players) == 1:
        meeting = Meeting(players, (0,), (1,))
    return Played(pk, round_, part, status, players, meeting)


# The same few scores and places come again and again. What this returns is shared, so it must not be changed.
_parsed = lru_cache(maxsize=4096)(json.loads)
