"""Whom a match or a group sends on, and where to."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import BooleanField, CharField

from tournament.models import Group, Match, Occupant, Seat, Slot, Stage, Tournament, Vacancy
from tournament.models.prepared import Blank, PreparedUpdate
from tournament.services import forfeits
from tournament.services.consolation import into_consolation
from tournament.services.wildcards import with_wildcards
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
    """Note whether a group is settled, crown the champion if that ends the event, and return whom it sends where."""
    group = Group.objects.select_related("stage__tournament").get(pk=group_id)
    standing = Standing(group)
    stage = group.stage
    if group.is_settled != standing.is_settled:
        Group.objects.filter(pk=group.pk).update(is_settled=standing.is_settled)
    if stage.is_consolation:
        if (
            group.is_settled != standing.is_settled
            and (last := stage.tournament.stages.last())
            and last.group_count == 1
        ):
            _crown(Standing(last.groups.get()))
    elif stage.group_count == 1 and not standing.next_stage:
        _crown(standing)
    direct = [(slot, standing.finisher(slot.source_rank or 0)) for slot in group.feeds.all()]
    if _only_reorders(direct, standing):
        direct = [(slot, slot.occupant) for slot, _occupant in direct]
    onward = with_wildcards(stage, direct, reseating=group.pk) if stage.wildcards else direct
    if group.is_settled or standing.is_settled:
        following = standing.records.stages_beside(stage).get(stage.number + 1)
        if following and following.is_consolation:
            return [*onward, *into_consolation(following, stage, onward)]
    return onward


def _crown(last: Standing) -> None:
    """The event is not over while a consolation stage is being played, any more than during a third-place match."""
    winner, event = last.finisher(1), last.stage.tournament_id
    champion = None if isinstance(winner, Vacancy) else winner
    consolations = [each for each in last.records.stages_beside(last.stage).values() if each.is_consolation]
    if (
        champion
        and consolations
        and Slot.objects.filter(group__stage__in=consolations, group__is_settled=False).exists()
    ):
        champion = None
    Tournament.objects.filter(pk=event).update(champion=champion)


def _only_reorders(moves: Moves, standing: Standing) -> bool:
    """The same players would meet each other anyway, so there is nothing to replay."""
    now, then = [place.occupant for place, _occupant in moves], [occupant for _place, occupant in moves]
    if now == then or Counter(now) != Counter(then) or not standing.seeding_is_moot():
        return False
    after = standing.stage.neighbour(+1)
    return after is not None and after.is_begun()


def wildcards(stage: Stage, reseating: int | None = None) -> Moves:
    """Whom the stage sends on as its best runners-up, with any qualifiers who were waiting for them."""
    return with_wildcards(stage, reseating=reseating)
