"""Players' links and the organiser's notices, for programs."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field, StringConstraints

from tournament.hosting import public_url
from tournament.own_page.models import LONGEST_NOTICE
from tournament.own_page.services import links, notices
from tournament.views.api.access import author, own_event, readable_event
from tournament.views.api.bodies import Body
from tournament.views.api.players import PLAYER, numbered_player
from tournament.views.api.reading import public_read

router = Router(tags=["Players' own pages"])
NOTICES = "/{slug:slug}/notices"


class IssuedLink(BaseModel):
    url: str = Field(description="The player's own page. Give it to nobody else.")
    token: str


class NewNotice(Body):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NOTICE)]


class PostedNotice(BaseModel):
    id: int
    text: str
    posted_at: datetime


@router.post(f"{PLAYER}/link", response={201: IssuedLink}, summary="Give a player a new private link")
def issue_link(request: HttpRequest, slug: str, number: int) -> IssuedLink:
    """It ends the link that they had."""
    link = links.issue(numbered_player(own_event(request, slug), number), author(request))
    return IssuedLink(url=public_url(request, link.get_absolute_url()), token=link.token)


@router.get(NOTICES, auth=None, response=list[PostedNotice], summary="List the notices that are up, newest first")
@public_read(running_scores=False)
def list_notices(request: HttpRequest, slug: str) -> list[PostedNotice]:
    return [
        PostedNotice.model_validate(each, from_attributes=True) for each in readable_event(request, slug).notices.all()
    ]


@router.post(NOTICES, response={201: PostedNotice}, summary="Post a notice")
def post_notice(request: HttpRequest, slug: str, body: NewNotice) -> PostedNotice:
    """It is plain text, and reaches the players' pages, the public page and the projector."""
    notice = notices.post(own_event(request, slug), author(request), body.text)
    return PostedNotice.model_validate(notice, from_attributes=True)


@router.delete(f"{NOTICES}/{{int:number}}", response={204: None}, summary="Take a notice down")
def take_down_notice(request: HttpRequest, slug: str, number: int) -> None:
    """`number` is the notice's `id`."""
    notice = own_event(request, slug).notices.filter(pk=number).first()
    if notice is None:
        raise HttpError(404, _("This event has no such notice."))
    notices.take_down(notice, author(request))
