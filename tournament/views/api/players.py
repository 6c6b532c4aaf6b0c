"""An event's players."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field, StrictBool

from tournament.models import Player, Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.services import departures, players
from tournament.services.players import LONGEST_NAME, LONGEST_NOTE, Entrant
from tournament.views.api.access import author, own_event, readable_event
from tournament.views.api.bodies import Body, Correction, Count, OneLine
from tournament.views.api.errors import as_bad_input
from tournament.views.api.reading import public_read

router = Router(tags=["Players"])
PLAYER = "/{slug:slug}/players/{int:number}"


class ListedPlayer(BaseModel):
    number: int = Field(description="The order of entry. It never changes.")
    seed: int
    name: str
    note: str
    status: Literal["active", "withdrawn", "disqualified", "replaced"]


class Reseating(Correction):
    keep_round: StrictBool = Field(False, description="The current round is in play, though its sheets may be blank.")


class NewPlayers(Reseating):
    players: list[OneLine] = Field(min_length=1, max_length=MOST_PLAYERS, description="Names.")


class PlayerChange(Body):
    name: OneLine | None = Field(None, min_length=1, max_length=LONGEST_NAME)
    note: OneLine | None = Field(None, max_length=LONGEST_NOTE)
    seed: Count | None = Field(None, description="Only before play, because it draws the groups again.")


class Withdrawal(Reseating):
    reason: OneLine = Field("", max_length=200)
    disqualify: StrictBool = False


@router.get("/{slug:slug}/players", auth=None, response=list[ListedPlayer], summary="List the players, by seed")
@public_read(running_scores=False)
def list_players(request: HttpRequest, slug: str) -> list[ListedPlayer]:
    return [_listed(player) for player in readable_event(request, slug).players.all()]


@router.post("/{slug:slug}/players", response={201: list[ListedPlayer]}, summary="Add players, even after play begins")
def add_players(request: HttpRequest, slug: str, body: NewPlayers) -> list[ListedPlayer]:
    """Before play this lays the matches out afresh, with new ids, unless `keep_round` is set."""
    event, entrants = own_event(request, slug), [Entrant(name) for name in body.players]
    with as_bad_input():
        players.check_entrants(entrants)
    added = players.add_players(event, author(request, body.downstream), entrants, body.keep_round)
    return [_listed(player) for player in added]


@router.patch(PLAYER, response=ListedPlayer, summary="Change a player's name, note or seed")
def edit_player(request: HttpRequest, slug: str, number: int, body: PlayerChange) -> ListedPlayer:
    player = numbered_player(own_event(request, slug), number)
    entrant = Entrant(body.name or player.name, player.note if body.note is None else body.note)
    players.edit_player(player, author(request), entrant, body.seed)
    return _listed(numbered_player(player.tournament, number))


@router.delete(PLAYER, response={204: None}, summary="Remove a player, before play begins")
def remove_player(request: HttpRequest, slug: str, number: int) -> None:
    players.remove_player(numbered_player(own_event(request, slug), number), author(request))


@router.post(f"{PLAYER}/withdraw", response=ListedPlayer, summary="Withdraw or disqualify a player")
def withdraw_player(request: HttpRequest, slug: str, number: int, body: Withdrawal) -> ListedPlayer:
    player = numbered_player(own_event(request, slug), number)
    departures.withdraw(player, author(request, body.downstream), body.reason, body.disqualify, body.keep_round)
    return _listed(numbered_player(player.tournament, number))


@router.post(f"{PLAYER}/reinstate", response=ListedPlayer, summary="Take back a withdrawal or a disqualification")
def reinstate_player(request: HttpRequest, slug: str, number: int, body: Reseating) -> ListedPlayer:
    player = numbered_player(own_event(request, slug), number)
    departures.reinstate(player, author(request, body.downstream), body.keep_round)
    return _listed(numbered_player(player.tournament, number))


def numbered_player(event: Tournament, number: int) -> Player:
    if player := event.players.filter(number=number).first():
        return player
    raise HttpError(404, _("This event has no player with that number."))


def _listed(player: Player) -> ListedPlayer:
    return ListedPlayer.model_validate(player, from_attributes=True)
