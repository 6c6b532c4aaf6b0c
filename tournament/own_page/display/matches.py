"""A player's matches as plain values, read again only when one of them has changed."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Subquery
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournament.digests import fingerprint
from tournament.display.timing import Countdown, match_clock, playing_since, sitting_of
from tournament.formats.fixtures import Part
from tournament.models import Match, Seat, Stage
from tournament.models.prepared import Blank, Prepared, PreparedRows, attach
from tournament.own_page.display.agreement import Agreement
from tournament.own_page.display.occasion import Occasion

_OWN = Subquery(Seat.objects.filter(player=Blank("player")).order_by().values("match"))
_SEATS_AT = Seat.objects.filter(match__in=_OWN)
# All that a write to one match can change about these. Any other write is `Occasion.last_general_change`.
_STATE = PreparedRows(
    _SEATS_AT.order_by("pk", "match__attestations__seat").values_list(
        "match",
        "player",
        "match__status",
        "match__sheet__version",
        "match__sitting__table",
        "match__sitting__called_at",
        "match__sitting__extra_minutes",
        "match__attestations__version",
        "match__attestations__agrees",
    )
)
_MATCHES = Prepared(Match.objects.current().filter(pk__in=_OWN).select_related("sheet", "group__stage", "sitting"))
_SEATS = Prepared(_SEATS_AT.select_related("player", "played_by"))


class Side(NamedTuple):
    player: int | None
    name: str
    score: int | None
    has_won: bool


class OwnMatch(NamedTuple):
    pk: int
    where: str
    status: str
    state: str
    # A table of three whose sheet holds only a walkover is not.
    is_in_play: bool
    # The player's own, among the sides.
    seat: int
    sides: tuple[Side, ...]
    # Of a reported result, for confirming it.
    version: str
    # Once it has a result: the player's place, and whether that was a draw.
    place: int | None
    is_draw: bool
    # Its `state` says how it ended, as with a walkover.
    is_unusual: bool
    # It is played on the site, from this time if there is one.
    is_online: bool
    opens_at: datetime | None
    table: int | None
    called_at: datetime | None
    countdown: Countdown | None
    agreement: Agreement
    # In a bracket: what hangs on it.
    stake: str

    @property
    def own(self) -> Side:
        return self.sides[self.seat]

    @property
    def opponents(self) -> tuple[Side, ...]:
        return self.sides[: self.seat] + self.sides[self.seat + 1 :]

    @property
    def scoreline(self) -> str:
        """The player's own score first."""
        scores = [side.score or 0 for side in (self.own, *self.opponents)]
        # A dash cannot stand between scores that have a minus sign.
        return "" if self.own.score is None else (" / " if min(scores) < 0 else "–").join(map(str, scores))

    @property
    def outcome(self) -> str:
        if self.status != Match.Status.FINISHED:
            return self.scoreline if self.is_in_play else self.state
        if len(self.sides) > 2:
            return _("No. %(rank)s") % {"rank": self.place} + f" ({self.own.score})"
        mark = "△" if self.is_draw else "○" if self.own.has_won else "●"
        return f"{mark} {self.scoreline}" + (f" {self.state}" if self.is_unusual else "")


def matches_of(player: int, occasion: Occasion) -> tuple[OwnMatch, ...]:
    """In order of play. It takes one query if they are as they were."""
    clock = occasion.clock
    state = fingerprint(_STATE(player=player), occasion.last_general_change, clock and clock.pk, get_language())
    shelf = _shelf(occasion.event.uuid, player)
    matches = shelf.get(state)
    if matches is None:
        matches = _read(player, occasion)
        shelf.clear()
        shelf[state] = matches
    return matches


@lru_cache(maxsize=4096)
def _shelf(event: object, player: int) -> dict[str, tuple[OwnMatch, ...]]:
    """Holds a player's latest matches, under the state that they were read in."""
    return {}


def _read(player: int, occasion: Occasion) -> tuple[OwnMatch, ...]:
    matches, seats = _MATCHES(player=player), defaultdict(list)
    for seat in _SEATS(player=player):
        seats[seat.match_id].append(seat)
    # A write between the two reads may have taken the player out of a match. The next poll sees to that.
    matches = [match for match in matches if seats[match.pk]]
    for match in matches:
        attach(match, "seats", seats[match.pk])
    return tuple(_own_match(match, player, occasion) for match in matches)


def _own_match(match: Match, player: int, occasion: Occasion) -> OwnMatch:
    seats, sitting, result = list(match.seats.all()), sitting_of(match), match.sheet.result
    stage, state = match.group.stage, match.state
    seat = next(each.index for each in seats if each.player_id == player)
    return OwnMatch(
        pk=match.pk,
        where=match.label,
        status=match.status,
        state=state,
        is_in_play=match.status == Match.Status.PLAYING and (len(seats) == 2 or bool(playing_since(match))),
        seat=seat,
        sides=tuple(Side(each.player_id, str(each), each.score, each.has_won) for each in seats),
        version=str(match.sheet.version) if match.status == Match.Status.REPORTED else "",
        place=result.places[seat] if result else None,
        is_draw=bool(result and result.is_draw),
        is_unusual=state != str(Match.Status(match.status).label),
        is_online=stage.online,
        opens_at=stage.opens_at if stage.online else None,
        table=sitting.table,
        called_at=sitting.called_at,
        countdown=match_clock(match, occasion.clock),
        agreement=Agreement.of(match, occasion.event.opponent_confirms),
        stake=_stake(match) if match.status in Match.OPEN and match.steps_left is not None else "",
    )


def _stake(match: Match) -> str:
    if match.part == Part.LOSERS:
        return _("You have lost once. Another loss puts you out.")
    if match.part != Part.MAIN:
        return ""
    if match.group.stage.format == Stage.Kind.DOUBLE_ELIMINATION:
        return _("You are unbeaten. After one loss you would play on, on the losers' side.")
    return _("Win this match to go on to the next round.") if match.steps_left else ""
