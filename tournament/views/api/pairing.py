"""Clubs, sitting out, and matches made by hand."""

from itertools import chain
from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, StrictBool

from tournament.models import Tournament
from tournament.models.events import MOST_PLAYERS
from tournament.models.stages import MOST_ROUNDS
from tournament.services import by_hand, clubs, sit_outs
from tournament.views.api.access import author, own_event
from tournament.views.api.bodies import Body, Correction, Count, OneLine
from tournament.views.api.errors import as_bad_input
from tournament.views.api.plans import Clubs
from tournament.views.api.players import PLAYER, numbered_player
from tournament.views.api.rulings import STAGE, PairedRound, named_players, numbered_stage
from tournament.views.api.sheets import ListedMatch, listed, matches_of

router = Router(tags=["Pairing"])


class ClubChanges(Body):
    clubs: Clubs = Field(description="By a player's name. An empty text takes the club away.")


class KnownClubs(BaseModel):
    clubs: dict[str, str]


class SitOuts(Correction):
    rounds: list[Count] = Field(max_length=MOST_ROUNDS, description="They play every other round that is still open.")


class SatOut(BaseModel):
    rounds: list[int]


class ByHand(Correction):
    rematch: StrictBool = Field(False, description="Without it, a rematch or a second bye is answered with 409.")


class Pairings(ByHand):
    round: Count = Field(description="The next round, or the latest if it has no entry.")
    tables: list[Annotated[list[OneLine], Field(min_length=1, max_length=2)]] = Field(
        min_length=1, max_length=MOST_PLAYERS // 2, description="Two names each, or one for the bye."
    )


class AddedMatch(ByHand):
    players: list[OneLine] = Field(min_length=2, max_length=2, description="Names.")


@router.get("/{slug:slug}/clubs", response=KnownClubs, summary="Read the players' clubs")
def read_clubs(request: HttpRequest, slug: str) -> KnownClubs:
    return _known(own_event(request, slug))


@router.patch("/{slug:slug}/clubs", response=KnownClubs, summary="Set players' clubs, to keep clubmates apart")
def set_clubs(request: HttpRequest, slug: str, body: ClubChanges) -> KnownClubs:
    """A provisional draw is made again, with new match ids."""
    event = own_event(request, slug)
    with as_bad_input():
        clubs.set_clubs(event, author(request), body.clubs)
    return _known(event)


@router.post(f"{PLAYER}/sit-outs", response=SatOut, summary="Choose the Swiss rounds that a player sits out")
def choose_sit_outs(request: HttpRequest, slug: str, number: int, body: SitOuts) -> SatOut:
    player = numbered_player(own_event(request, slug), number)
    sit_outs.choose_rounds(player, author(request, body.downstream), body.rounds)
    return SatOut(rounds=[each.round for each in player.sit_outs.filter(stage=sit_outs.stage_for(player))])


@router.post(f"{STAGE}/pairings", response={201: PairedRound}, summary="Pair a Swiss round by hand, and publish it")
def pair_by_hand(request: HttpRequest, slug: str, stage: int, body: Pairings) -> PairedRound:
    """Whoever is not named is paired as usual."""
    event = own_event(request, slug)
    found, players = numbered_stage(event, stage), iter(named_players(event, [*chain(*body.tables)]))
    tables = [[next(players) for _name in table] for table in body.tables]
    by_hand.pair(found, author(request, body.downstream), body.round, tables, may_repeat=body.rematch, publish=True)
    matches = listed(matches_of(event).filter(group__stage=found, round=body.round))
    return PairedRound(stage=stage, round=body.round, matches=matches)


@router.post(f"{STAGE}/matches", response={201: ListedMatch}, summary="Add one match to a league or a Swiss")
def add_match(request: HttpRequest, slug: str, stage: int, body: AddedMatch) -> ListedMatch:
    event = own_event(request, slug)
    found, players = numbered_stage(event, stage), named_players(event, body.players)
    match = by_hand.add_match(found, author(request, body.downstream), players, may_repeat=body.rematch)
    return listed(matches_of(event).filter(pk=match.pk))[0]


def _known(event: Tournament) -> KnownClubs:
    return KnownClubs(clubs=dict(event.players.exclude(club="").values_list("name", "club")))
