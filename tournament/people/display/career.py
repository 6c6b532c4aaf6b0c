"""One person's public events, ratings, opponents and favourites."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from scoring.games import scorer_for
from scoring.spreadsheets.names import name_key
from tournament.display.finishes import finishes_of, held_at
from tournament.models import Match, Player, Seat, Tournament
from tournament.people.display.chart import Chart, Reading
from tournament.people.display.club import Club, game_of
from tournament.people.display.ranking import Ranked, public_people, rankings
from tournament.people.models import Person, Visibility

# Each point of a chart is a fit of the history up to it, and each sheet is played through again.
MOST_CHARTED_EVENTS = 30
MOST_SHEETS_READ = 200
MOST_FAVOURITES = 5


class Appearance(NamedTuple):
    event: Tournament
    day: date
    player: Player
    is_over: bool
    place: int | None
    field: int

    @property
    def is_title(self) -> bool:
        return self.event.champion_id == self.player.pk


@dataclass
class HeadToHead:
    name: str
    # If they have a career page.
    person: Person | None = None
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class RatedGame(NamedTuple):
    name: str
    ranked: Ranked
    chart: Chart


class Career:
    def __init__(self, person: Person) -> None:
        self.person, self._club = person, Club()
        theirs = {player.tournament_id: player for player in Player.objects.filter(identity__person=person)}
        self._players = {event: theirs[event.pk] for event in self._club.events if event.pk in theirs}

    @cached_property
    def appearances(self) -> list[Appearance]:
        """Newest first."""
        finishes = finishes_of(list(self._players))
        found = []
        for event, player in reversed(self._players.items()):
            places = {finish.number: finish.place for finish in finishes.get(event, ())}
            day = held_at(event).date()
            found.append(Appearance(event, day, player, bool(places), places.get(player.number), len(places)))
        return found

    @property
    def titles(self) -> int:
        return sum(appearance.is_title for appearance in self.appearances)

    @property
    def other_names(self) -> list[str]:
        names = {name_key(player.name): player.name for player in self._players.values()}
        return [name for key, name in names.items() if key != name_key(self.person.name)]

    @cached_property
    def games(self) -> list[RatedGame]:
        return [
            RatedGame(ranking.name, row, Chart(list(self._readings(ranking.game))))
            for ranking in rankings(self._club)
            for row in ranking.rows
            if row.person == self.person
        ]

    def _readings(self, game: str) -> Iterator[Reading]:
        """The last is today's rating, which others' results may have moved since this person's last event."""
        events = [event for event in self._players if game_of(event) == game and any(self._tables(event))]
        for event in events[-MOST_CHARTED_EVENTS:]:
            rating = self._club.ratings(game, after=None if event == events[-1] else event)[self.person.pk]
            yield Reading(event.name, held_at(event).date(), rating.rating, rating.uncertainty)

    def _tables(self, event: Tournament) -> Iterator[dict[int, int]]:
        """Their matches, each as its competitors' places."""
        for competitors, places in self._club.matches(event):
            if self.person.pk in competitors:
                yield dict(zip(competitors, places, strict=True))

    @cached_property
    def record(self) -> tuple[int, int]:
        """Matches played, and won."""
        tables = [table for event in self._players for table in self._tables(event)]
        return len(tables), sum([each for each in table if table[each] == 1] == [self.person.pk] for table in tables)

    @cached_property
    def opponents(self) -> list[HeadToHead]:
        """Most often met first. At a table, finishing above somebody is a win against them."""
        records = self._blank_records()
        for table in (table for event in self._players for table in self._tables(event)):
            own = table.pop(self.person.pk)
            for record, place in ((records[other], place) for other, place in table.items() if other in records):
                record.won += own < place
                record.drawn += own == place
                record.lost += own > place
        met = {id(record): record for record in records.values() if record.played}
        return sorted(met.values(), key=lambda record: (-record.played, -record.won, record.name))

    def _blank_records(self) -> dict[int, HeadToHead]:
        """By competitor. Unlinked players of one name share a record, and those who are not shown have none."""
        records = {person.pk: HeadToHead(person.name, person) for person in public_people()}
        by_name: dict[str, HeadToHead] = {}
        unlinked = Q(identity=None) | Q(identity__person=None, identity__visibility=Visibility.SHOWN)
        for pk, name in Player.objects.filter(unlinked, tournament__in=self._players).values_list("pk", "name"):
            records[-pk] = by_name.setdefault(name_key(name), HeadToHead(name))
        return records

    @cached_property
    def favourites(self) -> list[tuple[str, list[tuple[str, int]]]]:
        """For each game that counts any: its heading, and what they won with most often."""
        players = [player for event, player in self._players.items() if event.scorer.favourites]
        seats = Seat.objects.filter(
            Q(played_by__in=players) | Q(player__in=players, played_by=None), match__status=Match.Status.FINISHED
        )
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        latest = seats.order_by("-pk").select_related("match__sheet").prefetch_related("match__sheet__entries")
        for seat in latest[:MOST_SHEETS_READ]:
            sheet = seat.match.sheet
            if favourites := scorer_for(sheet.game).favourites:
                counts[str(favourites.title)].update(favourites.of(sheet.read(), seat.index))
        return [(title, counted.most_common(MOST_FAVOURITES)) for title, counted in counts.items() if counted]
