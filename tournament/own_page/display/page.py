"""All that one player's page shows, as plain values. Its ETag is their fingerprint, so nothing else can change it."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import SlugField
from django.urls import reverse

from tournament.display.links import numbered_link
from tournament.formats import FORMATS
from tournament.models import HelpRequest, Match, Player, PlayerLink, Stage, Tournament
from tournament.models.prepared import Blank, PreparedRows
from tournament.own_page.display.matches import OwnMatch, matches_of
from tournament.own_page.display.occasion import Occasion, Posted, occasion_of
from tournament.own_page.display.ranks import Rank, Ranking, ranking_of
from tournament.play.display.summons import Summons, summons_to

Status = Match.Status


class _Glance(NamedTuple):
    """A link's holder, once for each group that they have been in, latest first."""

    event: int
    results_stamp: object
    registration: int | None
    player: int | None
    name: str
    status: str
    group: int | None
    group_stamp: object
    is_settled: bool
    format: str | None
    stage: int
    wildcards: int


_GROUP = "player__slots__group"
_GLANCE = PreparedRows(
    PlayerLink.objects.filter(token=Blank("token", SlugField))
    .order_by(f"-{_GROUP}__stage__number")
    .values_list(
        *("tournament", "tournament__results_stamp", "registration", "player", "player__name", "player__status"),
        *(_GROUP, f"{_GROUP}__stamp", f"{_GROUP}__is_settled"),
        *(f"{_GROUP}__stage__format", f"{_GROUP}__stage__number", f"{_GROUP}__stage__wildcards"),
    )
)


class Waiting(NamedTuple):
    """Somebody who has signed up, and is not in the draw."""

    # On the waiting list, from 1, or 0 for one who has a place.
    position: int
    is_present: bool
    is_too_late: bool
    address: str


class Line(NamedTuple):
    """One of their other matches."""

    where: str
    opponents: str
    outcome: str
    url: str


class Next(NamedTuple):
    match: OwnMatch
    # It is time to go and play.
    is_called: bool
    # When it will be, if that is known.
    starts_at: datetime | None
    waits_for_table: bool
    # Those at it who have another match to finish first.
    busy: tuple[str, ...]
    # Opponents who have stepped out, each with when they will be back.
    away: tuple[tuple[str, datetime], ...]
    # Of a match on the site, while its players gather.
    summons: Summons | None

    @property
    def at_table(self) -> list[str]:
        return [self.match.sides[seat].name for seat in self.summons.present] if self.summons else []


@dataclass(frozen=True)
class OwnPage:
    name: str
    # Of the event's own row: its name, slug, zone, and whether it is public.
    heading: tuple[object, ...]
    notices: tuple[Posted, ...]
    waiting: Waiting | None = None
    # Why they are no longer playing, if they have left.
    departure: str = ""
    next: Next | None = None
    reported: tuple[OwnMatch, ...] = ()
    others: tuple[Line, ...] = ()
    rank: Rank | None = None
    is_provisional: bool = False
    # They will have no more matches.
    is_out: bool = False
    is_over: bool = False
    is_champion: bool = False
    place: int | None = None
    may_score: bool = False
    away_until: datetime | None = None
    has_called_referee: bool = False
    has_asked_to_withdraw: bool = False
    may_sit_out: bool = False
    # Swiss rounds, from the current one on.
    sits_out: tuple[int, ...] = ()

    @property
    def news(self) -> str:
        """A word for each thing that is worth a vibration. The page's script gives each one once."""
        asked = [f"confirm-{each.version}" for each in self.reported if each.seat in each.agreement.awaited]
        disputed = [f"disputed-{each.version}" for each in self.reported if each.agreement.disputing]
        called = [f"call-{self.next.match.pk}-{self.next.match.table}"] if self.next and self.next.is_called else []
        awaited = [f"awaited-{self.next.match.pk}"] if self.next and self.next.at_table else []
        return " ".join([*asked, *disputed, *called, *awaited, *(f"notice-{notice.pk}" for notice in self.notices)])


class Found(NamedTuple):
    event: Tournament
    page: OwnPage
    # Their time away is over, and no write has noticed yet.
    is_due_back: bool = False


def page_at(token: str, now: datetime) -> Found | None:
    """Two queries, and one more for a match on the site, unless something that it shows has changed."""
    rows = [_Glance(*row) for row in _GLANCE(token=token)]
    if not rows:
        return None
    occasion, holder = occasion_of(rows[0].event, rows[0].results_stamp), rows[0]
    event = occasion.event
    page = OwnPage(holder.name, (event.name, event.slug, event.time_zone, event.is_public), occasion.notices)
    if holder.player is None:
        return _before_the_draw(page, occasion, holder.registration)
    until = occasion.away.get(holder.player)
    page = replace(page, **_of_player(occasion, holder.player, rows, token, now), away_until=_if_ahead(until, now))
    return Found(event, page, is_due_back=until is not None and until <= now)


def _before_the_draw(page: OwnPage, occasion: Occasion, registration: int | None) -> Found | None:
    person = occasion.people.get(registration or 0)
    if person is None or person.registration is None:
        return None
    address = reverse("signup:own", args=[occasion.event.slug, person.registration.token])
    waiting = Waiting(person.waiting, person.is_present, occasion.has_started, address)
    return Found(occasion.event, replace(page, name=person.name, waiting=waiting))


def _of_player(occasion: Occasion, player: int, rows: list[_Glance], token: str, now: datetime) -> dict[str, Any]:
    event, latest, matches = occasion.event, rows[0], matches_of(player, occasion)
    is_active = latest.status == Player.Status.ACTIVE
    to_play = [each for each in matches if each.status in (Status.WAITING, Status.READY, Status.PLAYING)]
    first = min(to_play, key=_urgency) if to_play and is_active else None
    reported = tuple(each for each in matches if each.status == Status.REPORTED)
    is_in_bracket = latest.format is not None and FORMATS[latest.format].is_bracket
    has_lost = bool(matches) and (matches[-1].place or 1) > 1
    ranking, may_score = _ranking(occasion, rows), event.opponent_confirms and is_active
    rank = ranking.of(player) if ranking else None
    others = [each for each in matches if each is not first and each.status != Status.REPORTED]
    return {
        "departure": "" if is_active else str(Player.Status(latest.status).label),
        "next": first and _next(first, occasion, ranking.due if ranking and not is_in_bracket else {}, now),
        "reported": reported,
        "others": tuple(_line(each, event, token if may_score else "") for each in others),
        "rank": rank,
        "is_provisional": not occasion.has_fixed_draw(now),
        "is_out": not (to_play or reported)
        and (has_lost if is_in_bracket else rank is not None and rank.is_out)
        and latest.stage not in occasion.before_consolation,
        "is_over": occasion.is_over,
        "is_champion": event.champion_id == player,
        "place": occasion.places.get(player),
        "may_score": may_score,
        **_sitting_out(occasion, player, latest),
        "has_called_referee": (player, HelpRequest.Kind.REFEREE) in occasion.requests,
        "has_asked_to_withdraw": (player, HelpRequest.Kind.WITHDRAWAL) in occasion.requests,
    }


def _sitting_out(occasion: Occasion, player: int, latest: _Glance) -> dict[str, Any]:
    if latest.format != Stage.Kind.SWISS or latest.is_settled or not (found := occasion.sit_outs.get(latest.stage)):
        return {}
    return {"may_sit_out": found.has_rounds_to_come, "sits_out": tuple(found.rounds.get(player, ()))}


def _line(match: OwnMatch, event: Tournament, token: str) -> Line:
    """With a token, a match that can be played leads to its sheet, since a league can be played in any order."""
    if token and not match.is_online and match.status in (Status.READY, Status.PLAYING):
        url = numbered_link("own_page:sheet", token)(match.pk)
    else:
        url = numbered_link("public:sheet", event.slug)(match.pk) if event.is_public else ""
    return Line(match.where, ", ".join(side.name for side in match.opponents), match.outcome, url)


def _urgency(match: OwnMatch) -> tuple[bool, bool]:
    """Equals stay in order of play."""
    return match.table is None, not match.is_in_play


def _next(match: OwnMatch, occasion: Occasion, due: dict[int, int], now: datetime) -> Next:
    """`due` is the match that each player of the group has to play first."""
    times = [time for time in (match.called_at, match.opens_at, occasion.play_starts_at) if time]
    starts_at = _if_ahead(max(times), now) if times and not match.is_in_play else None
    away = {side: until for side in match.sides if (until := _if_ahead(occasion.away.get(side.player or 0), now))}
    is_seated = match.status != Status.WAITING and not match.is_in_play
    waits_for_table = is_seated and occasion.has_tables and match.table is None and not match.is_online
    # Where there are tables, nobody is called to two at once.
    busy = [
        side
        for side in match.sides
        if is_seated and not match.table and due.get(side.player or 0, match.pk) != match.pk
    ]
    is_called = is_seated and occasion.has_fixed_draw(now) and not (waits_for_table or starts_at or away or busy)
    others_away = tuple((side.name, until) for side, until in away.items() if side != match.own)
    return Next(
        match,
        is_called,
        starts_at,
        waits_for_table,
        tuple(side.name for side in busy if side != match.own),
        others_away,
        summons_to(match.pk, [side.player for side in match.sides], match.seat, now) if match.is_online else None,
    )


def _ranking(occasion: Occasion, rows: list[_Glance]) -> Ranking | None:
    """Of their latest group that has a table."""
    row = next((each for each in rows if each.format and not FORMATS[each.format].is_bracket), None)
    if row is None or row.group is None:
        return None
    # A runner-up's fate is decided by results in other groups, which leave this one's stamp alone.
    stamp = row.group_stamp, bool(row.wildcards and row.is_settled) and row.stage + 1 in occasion.awaiting_wildcards
    return ranking_of(occasion.event.uuid, row.group, stamp)


def _if_ahead(time: datetime | None, now: datetime) -> datetime | None:
    return time if time and time > now else None
