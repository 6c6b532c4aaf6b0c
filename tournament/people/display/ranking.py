"""Each game's ranking. Those who are not shown are left out before anybody is numbered."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from tournament.people.display.club import Club, game_of
from tournament.people.models import Identity, Person, Visibility

if TYPE_CHECKING:
    from scoring.ratings import Rating

# With fewer matches, a rating is marked as provisional.
SETTLED_AFTER = 10


class Ranked(NamedTuple):
    rank: int
    person: Person
    rating: "Rating"
    titles: int

    @property
    def is_provisional(self) -> bool:
        return self.rating.played < SETTLED_AFTER


class Ranking(NamedTuple):
    game: str
    name: str
    rows: list[Ranked]


def public_people() -> QuerySet[Person]:
    in_public = Identity.objects.filter(player__tournament__is_public=True)
    return Person.objects.filter(visibility=Visibility.SHOWN, pk__in=in_public.values("person"))


def rankings(club: Club) -> list[Ranking]:
    """The game with the most rated people comes first."""
    people = {person.pk: person for person in public_people()}
    champions = Identity.objects.filter(player__in=[event.champion_id for event in club.events if event.champion_id])
    person_of = dict(champions.values_list("player", "person"))
    titles = Counter((game_of(event), person_of.get(event.champion_id or 0)) for event in club.events)
    found = []
    for game, events in club.games.items() if people else ():
        rows: list[Ranked] = []
        for pk, rating in club.ratings(game).items():
            if pk in people:
                is_level = rows and round(rows[-1].rating.rating) == round(rating.rating)
                rows.append(Ranked(rows[-1].rank if is_level else len(rows) + 1, people[pk], rating, titles[game, pk]))
        if rows:
            found.append(Ranking(game, str(events[-1].scorer.name), rows))
    return sorted(found, key=lambda ranking: -len(ranking.rows))
