"""All public events as one history of who beat whom. A draft is in none of it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from django.core.cache import cache
from django.db.models.functions import Coalesce

from games.contract import TableMatch
from games.result import Ending
from scoring.fold import Kind
from scoring.models import Sheet
from scoring.spreadsheets.doubts import skeleton
from tournament.digests import fingerprint
from tournament.display.finishes import KEEP_SECONDS, by_date
from tournament.models import Match, Seat, Tournament
from tournament.models.matches import IN_ORDER_OF_PLAY

if TYPE_CHECKING:
    from scoring.ratings import Rating

# A person's key, or minus the key of a player who is linked to nobody. Those are rated too, but never listed.
Competitor = int


class Played(NamedTuple):
    competitors: tuple[Competitor, ...]
    places: tuple[int, ...]


def game_of(event: Tournament) -> str:
    """What has a rating of its own. Each game that an organiser names is one, whatever its case or width."""
    return f"{event.game}:{skeleton(event.game_name)}"


def club_version() -> str:
    """Changes with any result of a public event, and with any change to the people in one."""
    return fingerprint(list(Tournament.objects.filter(is_public=True).order_by("pk").values_list("results_stamp")))


class Club:
    def __init__(self) -> None:
        self.events = by_date(Tournament.objects.filter(is_public=True))
        self._matches: dict[Tournament, list[Played]] = {}

    @cached_property
    def games(self) -> dict[str, list[Tournament]]:
        """Each game's events, oldest first."""
        games = defaultdict(list)
        for event in self.events:
            games[game_of(event)].append(event)
        return dict(games)

    def matches(self, event: Tournament) -> list[Played]:
        """In order of play."""
        if event not in self._matches:
            key = f"played:{event.uuid}:{event.results_stamp}"
            self._matches[event] = cache.get_or_set(key, lambda: _played_in(event), KEEP_SECONDS) or []
        return self._matches[event]

    def ratings(self, game: str, after: Tournament | None = None) -> "dict[int, Rating]":
        """By person, best first: today's, or as they stood `after` one of the game's events."""
        events = self.games.get(game, [])
        events = events[: events.index(after) + 1] if after else events
        key = f"ratings:{events[-1].uuid if events else ''}"
        version = fingerprint([event.results_stamp for event in events])
        kept, ratings = cache.get(key, (None, {}))
        if kept != version:
            cache.set(key, (version, ratings := self._rate(events)), KEEP_SECONDS)
        return dict(ratings)

    def _rate(self, events: Sequence[Tournament]) -> "dict[int, Rating]":
        # Imported here, so that a server on which nobody looks at ratings does not load numpy for them.
        from scoring.ratings import rate

        ratings = rate(match for event in events for match in self.matches(event))
        return {competitor: rating for competitor, rating in ratings.items() if competitor > 0}


def _played_in(event: Tournament) -> list[Played]:
    """A substitute takes over a player's results in the event, but a match stays with whoever played it."""
    seats = Seat.objects.filter(match__group__stage__tournament=event, match__status=Match.Status.FINISHED)
    rows = (
        seats.exclude(match__sheet__ending=Ending.FORFEIT)
        .order_by(*(f"match__{column}" for column in IN_ORDER_OF_PLAY), "index")
        .values_list("match__sheet", "match__sheet__places", Coalesce("played_by", "player"))
    )
    people = dict(event.players.filter(identity__person__isnull=False).values_list("pk", "identity__person"))
    absent, played = _absent_from_tables(event), []
    for (sheet, places), table in groupby(rows, itemgetter(0, 1)):
        seated = [people.get(player, -player) for _sheet, _places, player in table]
        came = [seat for seat in range(len(seated)) if seat not in absent.get(sheet, ())]
        played.append(Played(tuple(seated[seat] for seat in came), tuple(places[seat] for seat in came)))
    return played


def _absent_from_tables(event: Tournament) -> dict[int, Collection[int]]:
    """By sheet, the seats that gave a walkover at a table where the others played on."""
    sheets = Sheet.objects.filter(match__group__stage__tournament=event, seats__gt=2, entries__kind=Kind.FORFEIT)
    tables = {sheet.pk: sheet.read().state.match for sheet in sheets.prefetch_related("entries")}
    return {pk: table.absent for pk, table in tables.items() if isinstance(table, TableMatch)}
