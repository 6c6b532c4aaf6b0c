"""Using people to set up an event: entering those who are known, and seeding by their ratings."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player, Tournament
from tournament.people.display.club import Club, game_of
from tournament.people.models import Person
from tournament.people.services.linking import Link, link, links_in
from tournament.services import players
from tournament.services.players import LONGEST_NAME, Entrant
from tournament.services.writing import Author, Refused, writing


def with_people(people: Sequence[Person], typed: Sequence[Entrant], taken: Iterable[str] = ()) -> list[Entrant]:
    """The ticked, then the typed. Names differ within an event, so a namesake's has their note."""
    if not people:
        return list(typed)
    uses = Counter(map(name_key, [*taken, *(each.name for each in people), *(each.name for each in typed)]))
    names = [f"{each} {each.note}".strip() if uses[name_key(each.name)] > 1 else each.name for each in people]
    return [*(Entrant(name[:LONGEST_NAME]) for name in names), *typed]


def link_entered(user: User, entered: Iterable[Player], people: Sequence[Person]) -> None:
    """The first of those who were entered are these people. Call it in the transaction that entered them."""
    if people:
        link(user, [Link([player], person) for player, person in zip(entered, people, strict=False)])


def seed_by_rating(event: Tournament, by: Author) -> int:
    """The unrated follow the rated, in the order that they had. Says how many are rated."""
    ratings = Club().ratings(game_of(event))
    with writing(event, by, "seeded_by_rating") as write:
        if write.tournament.is_begun():
            raise Refused(_("Play has begun, so the seeds cannot change."))
        links = links_in(event)
        rated = {number: ratings[each.person_id].rating for number, each in links.items() if each.person_id in ratings}
        if not rated:
            raise Refused(_("No player here has a rating in this game yet. Link them to people who have played it."))
        in_order = sorted(write.tournament.players.all(), key=lambda each: -rated.get(each.number, float("-inf")))
        players.reseed(write, in_order)
    return len(rated)
