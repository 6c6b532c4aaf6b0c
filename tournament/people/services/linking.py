"""Saying which person a player is."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player, Tournament
from tournament.people.models import Identity, Person, identity_of
from tournament.people.services import aliases
from tournament.people.services.holding import forget_the_unlinked, hold, writing_each
from tournament.services.writing import Refused


class Link(NamedTuple):
    players: Sequence[Player]
    # None for a new person, who is named after the last of the players.
    person: Person | None = None


def link(user: User, links: Sequence[Link], *, relink: bool = False) -> None:
    """All or none. A player who has a person keeps them, unless `relink` is set."""
    with writing_each((player.tournament for each in links for player in each.players), user, "people_linked"):
        hold([each.person for each in links if each.person], user)
        for players, person in links:
            identities = [each for each in _identities(players) if relink or each.person is None]
            if identities:
                person = person or _new_person(identities[-1])
                for identity in identities:
                    _check_once_in_event(identity.player, person)
                    aliases.follow(identity, person)


def unlink(user: User, player: Player) -> None:
    with writing_each([player.tournament], user, "people_unlinked"):
        for identity in _identities([player]):
            if identity.pk:
                aliases.unmask(identity)
                identity.delete()


def _identities(players: Iterable[Player]) -> Iterable[Identity]:
    """As they are now, and unsaved for a player who has none. An erased player stays nobody."""
    for known in players:
        player = Player.objects.filter(pk=known.pk).select_related("tournament").first()
        if player is None:
            raise Refused(_("%s is no longer in the event.") % known)
        identity = Identity.objects.filter(player=player).first() or Identity()
        if identity.pk and not identity.name:
            raise Refused(_("%s has been erased, and cannot be linked again.") % player)
        identity.player = player
        yield identity


def _new_person(identity: Identity) -> Person:
    """As the archive that brought the player describes them, if one did."""
    person = Person(name=identity.real_name or identity.player.name, visibility=identity.visibility)
    if identity.pk and identity.person is None:
        person.name, person.key = identity.name, identity.key
    person.slug = free_slug(person.name)
    person.save()
    return person


def free_slug(name: str) -> str:
    """From the name if it is all in Latin letters. Most Japanese names are not."""
    stem = slugify(name)[:40].strip("-_") if name.isascii() else ""
    if stem and not Person.objects.filter(slug=stem).exists():
        return stem
    return f"{stem or 'p'}-{secrets.token_hex(4)}"


def _check_once_in_event(player: Player, person: Person) -> None:
    if other := player.tournament.players.filter(identity__person=person).exclude(pk=player.pk).first():
        message = _("“%(name)s” and “%(other)s” both play in “%(event)s”, so they cannot be one person.")
        raise Refused(message % {"name": player, "other": other, "event": player.tournament})


def link_as_in(original: Tournament, copy: Tournament) -> None:
    """A copy's players are the people that they were in the original. Call it in a write to the copy."""
    players = {name_key(player.name): player for player in copy.players.all()}
    for identity in Identity.objects.filter(player__tournament=original).exclude(name="").select_related("player"):
        if player := players.pop(name_key(identity.player.name), None):
            identity.pk, identity.player = None, player
            identity.save(force_insert=True)


def links_in(event: Tournament) -> dict[int, Identity]:
    """Those that have a person, by their players' numbers."""
    linked = Identity.objects.filter(player__tournament=event, person__isnull=False)
    return {identity.player.number: identity for identity in linked.select_related("player", "person")}


def link_again(event: Tournament, links: dict[int, Identity]) -> None:
    """For an archive that replaces an event: a link stays unless the archive has somebody else in that place."""
    for player in event.players.filter(number__in=links).select_related("identity"):
        old, offer = links[player.number], identity_of(player)
        assert old.person is not None
        if offer and offer.key in {each.key for each in old.person.with_absorbed()}:
            Identity.objects.filter(pk=offer.pk).delete()
        elif not offer and name_key(player.name) == name_key(old.real_name or old.player.name):
            offer = Identity(player=player)
        else:
            continue
        # A merge is undone by the keys of the identities that it moved.
        offer.pk = old.pk
        aliases.follow(offer, old.person)
    forget_the_unlinked()
