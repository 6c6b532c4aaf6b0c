"""A live match through the API, which is also what the table in a browser uses."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field, StrictInt

from games.errors import Illegal
from tournament import shortcut
from tournament.models import Match, Tournament
from tournament.own_page.models import player_with
from tournament.play.display.views import Tagged, tagged_view
from tournament.play.models.lookups import PLAYABLE, online_match, seat_with
from tournament.play.services import playing
from tournament.play.services.polling import Poll
from tournament.rechecking import answer_again, note_confined
from tournament.services import tokens
from tournament.views.api.access import readable_event
from tournament.views.api.bodies import Body

router = Router(tags=["Play on the site"])
_PLAY = "/{slug:slug}/matches/{int:match_id}/play"
_JSON = "application/json; charset=utf-8"


class PlayerToken(HttpBearer):
    """Whose it is depends on the match, so the view finds that out."""

    def authenticate(self, request: HttpRequest, token: str) -> str:
        return token.strip()


class SentMove(Body):
    version: StrictInt = Field(description="The view's.")
    move: Any = Field(description="One of the view's `moves`, as it came.")


class SeatView(BaseModel):
    game: str
    version: int = Field(description="What this seat's next move must carry.")
    seat: int | None = Field(description="Null for a spectator.")
    moves: list[dict[str, Any]] = Field(description="What this seat may send now.")
    commitment: str | None = Field(description="The SHA-256 of the deal's secret seed. Null before the deal.")
    hand: list[str] | None = Field(description="MoeMoe: the ids of this seat's own cards.")
    phase: str = Field(description="`gathering`, `playing`, `between` two deals, or `over`.")
    to_move: list[int]
    table: dict[str, Any] | None = Field(description="The cards that lie face up.")
    standing: dict[str, Any] | None = Field(description="The match so far.")
    result: dict[str, Any] | None
    status: str
    paused: bool
    players: list[dict[str, Any]] = Field(description="By seat: who is there, and their clocks.")
    timing: dict[str, Any] = Field(description="Lengths are milliseconds, and moments are milliseconds since 1970.")
    dealt_again: bool = Field(description="An unfinished deal had to be thrown away.")
    entry: int | None = Field(description="The finished deal's number on the sheet.")


@router.get(_PLAY, auth=None, response=SeatView, url_name="play", summary="See an online match, from a seat or not")
def see(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    """With a player's token it is their seat's view, and says that they are there. Poll it with its ETag."""
    match, seat = _match_and_seat(request, slug, match_id, PlayerToken()(request))
    if stepped := playing.look_in(match, seat):
        _note_step(request, stepped)
        # The seat may have gone to somebody else in the meantime.
        match, seat = stepped.match, seat_with(stepped.match, PlayerToken()(request) or "")
    poll = Poll(match, seat)
    response = _answer(poll.view, is_held=shortcut.holds(request.META, poll.view.etag))
    if is_anonymous := "HTTP_AUTHORIZATION" not in request.META:
        response["Cache-Control"] = "no-cache"
    # An organiser's token can be revoked with no trace in the event.
    if is_anonymous or seat is not None:
        answer_again(request, poll.again, _JSON, poll.rest_seconds)
    return response


@router.post(
    _PLAY, auth=PlayerToken(), response=SeatView, url_name="play", summary="Make a move, with a player's token"
)
def make_move(request: HttpRequest, slug: str, match_id: int, body: SentMove) -> HttpResponse:
    """A repeat changes nothing. 409 for an old `version`, 422 for a move that is not on offer, 403 without a seat."""
    token = PlayerToken()(request)
    match, seat = _match_and_seat(request, slug, match_id, token)
    if seat is None:
        raise HttpError(403, _("Only this match's players can move in it."))
    try:
        stepped = playing.move(match, seat, body.version, body.move)
    except Illegal as error:
        sentence = match.group.stage.tournament.scorer.explain(error)
        raise HttpError(409 if error.code == "old_version" else 422, sentence) from None
    _note_step(request, stepped)
    return _answer(tagged_view(stepped.match, seat))


def _note_step(request: HttpRequest, stepped: playing.Stepped) -> None:
    shortcut.note_change(request, changes_pages=stepped.has_changed_event)
    # Only a match's end can seat anybody at another table.
    if stepped.match.status in PLAYABLE:
        note_confined(request)


def _match_and_seat(request: HttpRequest, slug: str, match_id: int, token: str | None) -> tuple[Match, int | None]:
    match = online_match(match_id, slug)
    seat = seat_with(match, token) if match and token else None
    if seat is None and (token or match is None or not match.group.stage.tournament.is_public):
        _admit_spectator(request, slug, token)
    if match is None:
        raise HttpError(404, _("This event has no match with that id that is played on the site."))
    return match, seat


def _admit_spectator(request: HttpRequest, slug: str, token: str | None) -> None:
    """A draft can be watched by its own players and organisers."""
    if player := token and player_with(token):
        if player.tournament.slug != slug and not Tournament.objects.filter(slug=slug, is_public=True).exists():
            raise HttpError(404, _("There is no event at the address “%s”.") % slug)
    elif token and not token.startswith(tokens.PREFIX):
        raise HttpError(401, _("This token is not known, or has been revoked."))
    else:
        # Ninja has left the token there, where an account is expected.
        request.auth = None  # type: ignore[attr-defined]
        readable_event(request, slug)


def _answer(view: Tagged, is_held: bool = False) -> HttpResponse:
    response = HttpResponseNotModified() if is_held else HttpResponse(view.content, _JSON)
    response["ETag"] = view.etag
    patch_vary_headers(response, ["Authorization"])
    return response
