"""Short ways to give a club a past."""

from tests.events import KNOCKOUT, make_event, play
from tournament.models import Person, Player
from tournament.people.display.club import Club
from tournament.people.display.ranking import rankings
from tournament.people.services.linking import Link, link


def final(owner, slug, winner, loser, **settings):
    """An event of one match."""
    event = make_event([winner, loser], KNOCKOUT, owner=owner, slug=slug, **settings)
    play(event, **{winner: 1, loser: 0})
    return event


def link_by_name(user):
    """Each unlinked player of the user's events, to the one person of that name."""
    by_name = {}
    for player in Player.objects.filter(tournament__organisers=user, identity=None).order_by("pk"):
        by_name.setdefault(player.name, []).append(player)
    link(user, [Link(players, Person.objects.filter(name=name).first()) for name, players in by_name.items()])


def person(name):
    return Person.objects.get(name=name)


def ranked():
    """The first ranking, as names and matches played."""
    return [(row.person.name, row.rating.played) for ranking in rankings(Club())[:1] for row in ranking.rows]
