"""Whom a match or a group sends on, and where to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from django.db.models import BooleanField, CharField

from tournament.formats.seeding import keep_apart
from tournament.models import Group, Match, Occupant, Seat, Slot, Stage, Tournament, Vacancy
from tournament.models.prepared import Blank, PreparedUpdate
from tournament.runners_up import RunnersUp
from tournament.services import forfeits
from tournament.standings import Standing

Moves = Sequence[tuple[Slot | Seat, Occupant]]

_SAVE_STATUS = PreparedUpdate(
    Match.objects.filter(pk=Blank("match")),
    status=Blank("status", CharField),
    awaits_confirmation=Blank("awaits", BooleanField),
)


def from_match(match: Match, seats: Iterable[Seat] | None = None) -> Moves:
    """Bring a match's status up to date, and return whom it sends where."""
    occupants = [seat.occupant for seat in seats or Seat.objects.filter(match=match.pk)]
    match.status = match.status_with(occupants)
    if match.status == Match.Status.READY and forfeits.for_absentees(match):
        match.status = match.status_with(occupants)
    _SAVE_STATUS(match=match.pk, status=match.status, awaits=match.awaits_confirmation)
    feeds = () if match.steps_left is None else match.feeds.all()
    return [(seat, match.outcome_with(occupants)[seat.takes_loser]) for seat in feeds]


def from_group(group_id: int) -> Moves:
    """Note whether a group is settled, crown its winner if that ends the event, and return whom it sends where."""
    group = Group.objects.select_related("stage__tournament").get(pk=group_id)
    standing = Standing(group)
    stage = group.stage
    if group.is_settled != standing.is_settled:
        Group.objects.filter(pk=group.pk).update(is_settled=standing.is_settled)
    if stage.group_count == 1 and stage.is_last:
        winner = standing.finisher(1)
        champion = None if isinstance(winner, Vacancy) else winner
        Tournament.objects.filter(pk=stage.tournament_id).update(champion=champion)
    direct = [(slot, standing.finisher(slot.source_rank or 0)) for slot in group.feeds.all()]
    if _only_reorders(direct, standing):
        direct = [(slot, slot.occupant) for slot, _occupant in direct]
    return [*direct, *(wildcards(stage, reseating=group.pk) if stage.wildcards else ())]


def _only_reorders(moves: Moves, standing: Standing) -> bool:
    """The same players would meet each other anyway, so there is nothing to replay."""
    now, then = [place.occupant for place, _occupant in moves], [occupant for _place, occupant in moves]
    if now == then or Counter(now) != Counter(then) or not standing.seeding_is_moot():
        return False
    after = standing.stage.neighbour(+1)
    return after is not None and after.is_begun()


def wildcards(stage: Stage, reseating: int | None = None) -> Moves:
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
