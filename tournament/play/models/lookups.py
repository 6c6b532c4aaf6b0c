"""What every poll and every move asks of the database."""

from hmac import compare_digest
from uuid import UUID

from django.db.models import SlugField, UUIDField

from tournament.models.matches import Match, Seat
from tournament.models.prepared import Blank, Prepared, PreparedUpdate, attach
from tournament.own_page.models import PlayerLink
from tournament.play.models.live import LiveMatch

PLAYABLE = (Match.Status.READY, Match.Status.PLAYING)
_BEYOND_KEYS = 2**63

_ONLINE = (
    Match.objects.current()
    .filter(pk=Blank("match"), group__stage__online=True)
    .select_related("sheet", "group__stage__tournament", "live")
    .order_by()
)
_MATCH = Prepared(_ONLINE)
_MATCH_AT = Prepared(_ONLINE.filter(group__stage__tournament__slug=Blank("slug", SlugField)))
_SEATS = Prepared(Seat.objects.filter(match=Blank("match")).select_related("player__link", "played_by"))
_LIVE = Prepared(LiveMatch.objects.filter(match=Blank("match")))
_COLUMNS = {
    field.attname: type(field)
    for field in LiveMatch._meta.concrete_fields
    if not (field.primary_key or field.is_relation)
}
_SWAP = PreparedUpdate(
    LiveMatch.objects.filter(pk=Blank("row"), stamp=Blank("was", UUIDField)),
    **{name: Blank(name, kind) for name, kind in _COLUMNS.items()},
)


def online_match(match_id: int, slug: str | None = None) -> Match | None:
    """With its sheet, event and live row as of one moment, and its players with their links."""
    if match_id >= _BEYOND_KEYS:
        return None
    match = _MATCH.first(match=match_id) if slug is None else _MATCH_AT.first(match=match_id, slug=slug)
    if match:
        attach(match, "seats", _SEATS(match=match.pk))
    return match


def read_live_again(match: Match) -> None:
    Match.live.related.set_cached_value(match, _LIVE.first(match=match.pk))


def forget_live(match: Match) -> None:
    Match.live.related.delete_cached_value(match)


def swap(live: LiveMatch, was: UUID) -> bool:
    """Store the row if it still has the stamp that it was read with, and say whether it had."""
    return bool(_SWAP(row=live.pk, was=was, **{name: getattr(live, name) for name in _COLUMNS}))


def live_of(match: Match) -> LiveMatch | None:
    return getattr(match, "live", None)


def link_of(seat: Seat) -> PlayerLink | None:
    return getattr(seat.player, "link", None)


def players_of(match: Match) -> list[int | None]:
    return [seat.player_id for seat in match.seats.all()]


def seat_with(match: Match, token: str) -> int | None:
    for seat in match.seats.all():
        if (link := link_of(seat)) and compare_digest(link.token.encode(), token.encode()):
            return seat.index
    return None
