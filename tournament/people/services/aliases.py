"""Putting an alias in the place of a hidden person's name in one event, and taking it away. No result is touched."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player
from tournament.people.models import Identity, Person, Visibility
from tournament.people.services.mentions import former_names, replace_mentions, replacer
from tournament.services.writing import Refused


def follow(identity: Identity, person: Person) -> None:
    """Make the identity the person's, as they are now. Call it under the event's lock."""
    identity.person, identity.key, identity.name = person, person.key, person.name
    identity.visibility = person.visibility
    if identity.visibility == Visibility.HIDDEN:
        _mask(identity)
    else:
        unmask(identity)
    identity.save()


def _mask(identity: Identity) -> None:
    player = identity.player
    # One who is erased has an alias already, and no name to keep.
    if identity.name and not identity.real_name:
        identity.real_name, identity.real_note = player.name, player.note
        rename(player, free_alias(player), note="", also_in_public={identity.name, *former_names(player)})


def unmask(identity: Identity) -> None:
    player, name = identity.player, identity.real_name
    if name_key(name):
        if name in other_names(player):
            message = _("“%(event)s” now has another player called “%(name)s”. Rename that one first.")
            raise Refused(message % {"event": player.tournament, "name": name})
        rename(player, name, identity.real_note)
    identity.real_name = identity.real_note = ""


def free_alias(player: Player) -> str:
    alias, taken = _("Anonymous %d") % player.number, other_names(player)
    while alias in taken:
        alias += "*"
    return alias


def other_names(player: Player) -> set[str]:
    event = player.tournament
    waiting = event.registrations.filter(player=None).exclude(name=player.name)
    return {
        *event.players.exclude(pk=player.pk).values_list("name", flat=True),
        *waiting.values_list("name", flat=True),
    }


def rename(
    player: Player, name: str, note: str, also_known_as: Collection[str] = (), also_in_public: Collection[str] = ()
) -> None:
    """Here, and wherever else the event mentions them. The history, which is private, keeps `also_in_public`."""
    event, names, others = player.tournament, {player.name, *also_known_as}, other_names(player)
    replace_mentions(event, replacer({*names, *also_in_public}, name, others), replacer(names, name, others))
    # One who signed up and was then added by hand is tied to the player by the name alone.
    loose = event.registrations.filter(player=None).values_list("pk", "name")
    twins = [pk for pk, signed in loose if name_key(signed) == name_key(player.name)]
    (event.registrations.filter(pk__in=twins) | event.registrations.filter(player=player)).update(name=name, note=note)
    player.name, player.note = name, note
    player.save(update_fields=["name", "note"])
