"""What every save looks up."""

from functools import cache

from django.db.models import F, SlugField

from scoring.models import Entry
from tournament.models.events import Tournament
from tournament.models.matches import Match, Seat
from tournament.models.prepared import Blank, Prepared, attach
from tournament.models.referees import RefereeLink
from tournament.models.timing import Schedule

# Larger than any key, and than either database's integers.
_BEYOND_KEYS = 2**63

_EVENT = Prepared(Tournament.objects.filter(slug=Blank("slug", SlugField)).order_by())
_MATCH = Prepared(
    Match.objects.filter(pk=Blank("match"), group__stage__tournament=Blank("event"))
    .exclude(status=Match.Status.PROPOSED)
    .select_related("sheet", "group__stage", "sitting")
    .order_by()
)
_OWN_MATCH = Prepared(
    Match.objects.current()
    .filter(pk=Blank("match"), group__stage__tournament__slug=Blank("slug", SlugField))
    .filter(group__stage__tournament__organisers=Blank("organiser"))
    .select_related("sheet", "group__stage__tournament")
    .order_by()
)
_SCHEDULE = Prepared(Schedule.objects.filter(tournament=Blank("event")).select_related("clock"))
_SEATS = Prepared(Seat.objects.filter(match=Blank("match")).select_related("player", "played_by"))
_ENTRIES = Prepared(Entry.objects.filter(sheet=Blank("sheet")))
_OPEN = Prepared(Match.objects.open().filter(group=Blank("group")).order_by()[:1])
_NEXT = Prepared(
    Match.objects.filter(group=Blank("group"), status=Match.Status.READY).order_by(
        F("sitting__table").asc(nulls_last=True), "round", "number"
    )[:1]
)


def event_at(slug: str) -> Tournament | None:
    return _EVENT.first(slug=slug)


def match_in(event: Tournament, match_id: int) -> Match | None:
    """With its sheet, stage, table and players."""
    match = _MATCH.first(event=event.pk, match=match_id) if match_id < _BEYOND_KEYS else None
    if match:
        match.group.stage.tournament = event
        _seat(match)
    return match


def organised_match(slug: str, organiser: int, match_id: int) -> Match | None:
    """With its sheet, event and players, if it is a current match of an event that this account organises."""
    match = _OWN_MATCH.first(slug=slug, organiser=organiser, match=match_id) if match_id < _BEYOND_KEYS else None
    if match:
        _seat(match)
    return match


def stored_schedule(event: Tournament) -> Schedule | None:
    """With its clock."""
    return _SCHEDULE.first(event=event.pk)


def attach_schedule(event: Tournament) -> None:
    """So that `event.schedule` needs no query of its own."""
    if not (relation := Tournament.schedule.related).is_cached(event):
        relation.set_cached_value(event, stored_schedule(event))


def entries_of(match: Match) -> list[Entry]:
    return _ENTRIES(sheet=match.sheet_id)


def has_open_match(group_id: int) -> bool:
    return bool(_OPEN(group=group_id))


def next_in_group(group_id: int) -> Match | None:
    """The first that is ready, those at a table before the rest."""
    match = _NEXT.first(group=group_id)
    if match:
        _seat(match)
    return match


def live_links(event: Tournament, tokens: list[str]) -> list[RefereeLink]:
    named = {str(index): token for index, token in enumerate(tokens)}
    return _links(len(tokens))(event=event.pk, **named) if tokens else []


@cache
def _links(count: int) -> Prepared[RefereeLink]:
    tokens = [Blank(str(index), SlugField) for index in range(count)]
    return Prepared(RefereeLink.objects.filter(tournament=Blank("event"), token__in=tokens, is_revoked=False))


def _seat(match: Match) -> None:
    attach(match, "seats", _SEATS(match=match.pk))
