"""What keeps an event moving: pairing rounds, cancelling them, and settling tables."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from tournament.models import Group, Lot, Player, Stage, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.services import rulings, swiss
from tournament.views.api.access import author, own_event
from tournament.views.api.bodies import Correction, Count, OneLine
from tournament.views.api.events import Event, described
from tournament.views.api.sheets import ListedMatch, listed, matches_of

router = Router(tags=["Rounds and rulings"])
STAGE = "/{slug:slug}/stages/{int:stage}"


class PairedRound(BaseModel):
    stage: int
    round: int
    matches: list[ListedMatch]


class Cancellation(Correction):
    from_round: Count
    group: str | None = Field(None, description="Every group by default.")


class Acceptance(Correction):
    group: str


class NewLot(Correction):
    order: list[OneLine] = Field(min_length=2, max_length=MOST_PLAYERS, description="The tied players, best first.")
    method: Lot.Method = Lot.Method.LOT
    note: OneLine = Field("", max_length=200)


@router.post("/{slug:slug}/rounds", response={201: PairedRound}, summary="Pair the next Swiss round")
def pair_round(request: HttpRequest, slug: str) -> PairedRound:
    """409 with the reason if it cannot be paired now."""
    event = own_event(request, slug)
    stages = [stage for stage in event.stages.all() if stage.shape.is_paired_by_round]
    if not stages:
        raise HttpError(409, _("This event has no Swiss stage. Its matches are paired already."))
    unsettled = [each for each in stages if each.groups.filter(is_settled=False).exists()] or stages[-1:]
    # A consolation stage is played beside the next, so either may be the one that is due.
    is_behind = unsettled[0].is_consolation and unsettled[1:] and swiss.obstacle(unsettled[0])
    stage = unsettled[1 if is_behind else 0]
    number = swiss.pair_round(stage, author(request))
    matches = listed(matches_of(event).filter(group__stage=stage, round=number))
    return PairedRound(stage=stage.number, round=number, matches=matches)


@router.post(f"{STAGE}/cancel", response=Event, summary="Cancel the matches that have not begun, from a round on")
def cancel_rounds(request: HttpRequest, slug: str, stage: int, body: Cancellation) -> Event:
    found = numbered_stage(own_event(request, slug), stage)
    group = None if body.group is None else _group(found, body.group)
    rulings.cancel_rounds(found, author(request, body.downstream), body.from_round, group)
    return described(found.tournament)


@router.post(f"{STAGE}/restore", response=Event, summary="Bring back the cancelled matches")
def restore_matches(request: HttpRequest, slug: str, stage: int, body: Correction) -> Event:
    found = numbered_stage(own_event(request, slug), stage)
    rulings.restore_matches(found, author(request, body.downstream))
    return described(found.tournament)


@router.post(f"{STAGE}/accept", response=Event, summary="Let a table stand despite unequal numbers of matches")
def accept_uneven(request: HttpRequest, slug: str, stage: int, body: Acceptance) -> Event:
    found = numbered_stage(own_event(request, slug), stage)
    rulings.accept_uneven(_group(found, body.group), author(request, body.downstream))
    return described(found.tournament)


@router.post(f"{STAGE}/lots", response=Event, summary="Record a lot or a play-off among tied players")
def record_lot(request: HttpRequest, slug: str, stage: int, body: NewLot) -> Event:
    found = numbered_stage(own_event(request, slug), stage)
    order = named_players(found.tournament, body.order)
    groups = list(found.groups.filter(slots__player__in=order).distinct())
    # Players of several groups can only be tied as the stage's best runners-up.
    where = groups[0] if len(groups) == 1 else found
    rulings.record_lot(where, author(request, body.downstream), order, body.method.value, body.note)
    return described(found.tournament)


def numbered_stage(event: Tournament, number: int) -> Stage:
    if stage := event.stages.filter(number=number).first():
        return stage
    raise HttpError(404, _("This event has no stage with that number."))


def _group(stage: Stage, name: str) -> Group:
    if group := stage.groups.filter(name=name).first():
        return group
    raise HttpError(422, _("This stage has no group called “%s”.") % name[:40])


def named_players(event: Tournament, names: list[str]) -> list[Player]:
    by_name = {player.name: player for player in event.players.all()}
    for name in names:
        if name not in by_name:
            raise HttpError(422, _("This event has no player called “%s”.") % name[:60])
    return [by_name[name] for name in names]
