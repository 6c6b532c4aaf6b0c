"""Events and their standings."""

from collections.abc import Iterator
from typing import Any, Literal

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page
from ninja import Router
from ninja.decorators import decorate_view
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from scoring.spreadsheets.standings import standing
from tournament.announcement.services.details import announce
from tournament.announcement.views.api import EventChanges
from tournament.models import Group, Match, Stage, Tournament
from tournament.placings import placings
from tournament.runners_up import RunnersUp
from tournament.services import events
from tournament.standings import Standing, standings_of
from tournament.views.api.access import author, caller, own_event, readable_event
from tournament.views.api.errors import as_bad_input, by_the_rules_of
from tournament.views.api.plans import NewEvent
from tournament.views.api.reading import public_read

router = Router(tags=["Events"])


class ListedEvent(BaseModel):
    slug: str
    name: str
    game: str
    public: bool
    champion: str | None


class EventStage(BaseModel):
    number: int
    format: str
    groups: list[str]
    rules: dict[str, Any]
    online: bool


class Awaited(BaseModel):
    ruling: Literal["lots", "accept"] = Field(description="The last part of the address that settles it.")
    stage: int
    group: str | None = Field(description="Null for a tie among the best runners-up.")
    players: list[str] = Field(description="Those who are tied.")


class Event(ListedEvent):
    revision: int = Field(description="Grows with every change.")
    description: str
    starts_at: str | None = Field(description="ISO 8601, in the event's time zone. A day alone if it has no time.")
    venue: str
    fee: str
    contact: str
    stages: list[EventStage]
    awaiting: list[Awaited] = Field(description="Rulings without which the event cannot go on.")


class FinalPlace(BaseModel):
    place: int | None = Field(
        description="Shared if level. Null for one who was disqualified, or left without a place."
    )
    player: str


@router.get("", auth=None, response=list[ListedEvent], summary="List the public events, and your drafts")
@decorate_view(conditional_page)
def list_events(request: HttpRequest) -> list[ListedEvent]:
    organiser = caller(request)
    visible = Q(is_public=True) | Q(organisers=organiser) if organiser else Q(is_public=True)
    return [_listed(event) for event in Tournament.objects.filter(visible).distinct().select_related("champion")]


@router.post("", response={201: Event}, summary="Make an event, with its groups seeded and its first matches ready")
def create_event(request: HttpRequest, body: NewEvent) -> Event:
    if Tournament.objects.filter(slug=body.slug).exists():
        raise HttpError(409, _("Another event already has the address “%s”.") % body.slug)
    with as_bad_input(), by_the_rules_of(body.game):
        return described(events.create_event(body.plan(), author(request), caller(request)))


@router.get("/{slug:slug}", auth=None, response=Event, summary="Read an event, its champion and what it waits for")
@public_read(running_scores=True)
def read_event(request: HttpRequest, slug: str) -> Event:
    return described(readable_event(request, slug))


@router.patch("/{slug:slug}", response=Event, summary="Change an event's name and what it announces")
def change_event(request: HttpRequest, slug: str, body: EventChanges) -> Event:
    """`starts_at` is also the day and the start of its timetable."""
    event = own_event(request, slug)
    announce(event, author(request), **body.fields_for(event))
    return described(event)


@router.delete("/{slug:slug}", response={204: None}, summary="Delete an event, with all its results, for good")
def delete_event(request: HttpRequest, slug: str) -> None:
    events.delete_event(own_event(request, slug))


@router.get("/{slug:slug}/standings", auth=None, response=list[dict[str, Any]], summary="Read the standings")
@public_read(running_scores=False)
def read_standings(request: HttpRequest, slug: str) -> list[dict[str, Any]]:
    """The rows of `standings --format json`, each with its `stage`. A bracket ranks by how far each player got."""
    groups = Group.objects.filter(stage__tournament=readable_event(request, slug)).select_related("stage__tournament")
    return [
        {"stage": found.stage.number, **standing(found.group.name, found.players[row.player].name, row)}
        for found in standings_of(groups)
        for row in found.ranked_rows
    ]


@router.get("/{slug:slug}/placings", auth=None, response=list[FinalPlace], summary="Read the final placings")
@public_read(running_scores=False)
def read_placings(request: HttpRequest, slug: str) -> list[FinalPlace]:
    """Best first, as the results page has them. Empty until the event is over."""
    event = readable_event(request, slug)
    final = placings(event) if event.is_over() else []
    return [FinalPlace(place=each.place, player=each.player.name) for each in final]


def described(event: Tournament) -> Event:
    event = (
        Tournament.objects.select_related("champion", "schedule").prefetch_related("stages__groups").get(pk=event.pk)
    )
    stages, start = list(event.stages.all()), event.starts_at or event.day
    return Event(
        **_listed(event).model_dump(),
        revision=event.revision,
        description=event.description,
        starts_at=start.isoformat() if start else None,
        venue=event.venue,
        fee=event.fee,
        contact=event.contact,
        stages=[
            EventStage(
                number=stage.number,
                format=stage.format,
                groups=[group.name for group in stage.groups.all()],
                rules=stage.house_rules,
                online=stage.online,
            )
            for stage in stages
        ],
        awaiting=[each for stage in stages for each in _awaited(stage)],
    )


def _listed(event: Tournament) -> ListedEvent:
    champion = event.champion.name if event.champion else None
    return ListedEvent(slug=event.slug, name=event.name, game=event.game, public=event.is_public, champion=champion)


def _awaited(stage: Stage) -> Iterator[Awaited]:
    rankings: list[tuple[str | None, Standing | RunnersUp]] = [(None, RunnersUp(stage))] if stage.wildcards else []
    for found in standings_of(stage.groups.filter(is_settled=False).exclude(matches__status__in=Match.OPEN)):
        rankings.append((found.group.name, found))
        if found.awaits_acceptance:
            yield Awaited(ruling="accept", stage=stage.number, group=found.group.name, players=[])
    for name, ranking in rankings:
        for tie in ranking.blocking_ties:
            players = [ranking.players[player].name for player in tie]
            yield Awaited(ruling="lots", stage=stage.number, group=name, players=players)
