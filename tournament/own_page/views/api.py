"""Players' links, for programs."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from tournament.hosting import public_url
from tournament.own_page.services import links
from tournament.views.api.access import author, own_event
from tournament.views.api.players import PLAYER, numbered_player

router = Router(tags=["Players' own pages"])


class IssuedLink(BaseModel):
    url: str = Field(description="The player's own page. Give it to nobody else.")
    token: str


@router.post(f"{PLAYER}/link", response={201: IssuedLink}, summary="Give a player a new private link")
def issue_link(request: HttpRequest, slug: str, number: int) -> IssuedLink:
    """It ends the link that they had."""
    link = links.issue(numbered_player(own_event(request, slug), number), author(request))
    return IssuedLink(url=public_url(request, link.get_absolute_url()), token=link.token)
