"""Changing a person: their name, how public they are, merging two, and erasing one."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player, Registration, Submission
from tournament.own_page.models import PlayerLink
from tournament.people.models import Identity, Person, Visibility
from tournament.people.services import aliases, mentions
from tournament.people.services.holding import changing
from tournament.people.services.linking import free_slug
from tournament.services.writing import Refused


def edit(user: User, person: Person, name: str, note: str, visibility: str) -> None:
    if not name_key(name):
        raise Refused(_("A player needs a name."))
    with changing([person], user, "people_edited"):
        person.name, person.note, person.visibility = name, note, visibility
        person.save()
        for identity in _identities(person):
            aliases.follow(identity, person)


def merge(user: User, kept: Person, absorbed: Person) -> None:
    with changing([kept, absorbed], user, "people_merged"):
        if shared := kept.events.filter(pk__in=absorbed.events).first():
            message = _("“%(name)s” and “%(other)s” both play in “%(event)s”, so they cannot be one person.")
            raise Refused(message % {"name": kept, "other": absorbed, "event": shared})
        if kept.visibility != absorbed.visibility:
            raise Refused(_("One of them is less public than the other. Give both the same setting, then merge them."))
        moved = _identities(absorbed)
        absorbed.merged_into, absorbed.brought = kept, [identity.pk for identity in moved]
        absorbed.save()
        for identity in moved:
            aliases.follow(identity, kept)


def undo_merge(user: User, kept: Person, absorbed: Person) -> None:
    """They get back the players that they brought. Any that were linked since stay with the other."""
    with changing([kept], user, "people_parted"):
        if not kept.absorbed.filter(pk=absorbed.pk).exists():
            raise Refused(_("That merge has already been undone."))
        absorbed.refresh_from_db()
        brought = [identity for identity in _identities(kept) if identity.pk in absorbed.brought]
        absorbed.merged_into, absorbed.brought, absorbed.visibility = None, [], kept.visibility
        absorbed.save()
        for identity in brought:
            aliases.follow(identity, absorbed)


def erase(user: User, person: Person) -> None:
    """Their names go for good. Their players and results stay, under aliases."""
    with changing([person], user, "people_erased"):
        identities = _identities(person)
        names = {each.name for each in person.with_absorbed()}.union(*map(_player_names, identities)) - {""}
        _erase_from_answers(names, {each.slug for each in person.with_absorbed()})
        person.absorbed.all().delete()
        person.name, person.note, person.visibility = "", "", Visibility.HIDDEN
        person.slug, person.key = free_slug(""), uuid4()
        person.save()
        for identity in identities:
            _erase_player(identity.player, names)
        person.identities.update(key=person.key, name="", visibility=person.visibility, real_name="", real_note="")


def _identities(person: Person) -> list[Identity]:
    return list(person.identities.select_related("player__tournament"))


def _player_names(identity: Identity) -> set[str]:
    """Not an alias, which is somebody else's in the next event."""
    player = identity.player
    signed_up_as = Registration.objects.filter(player=player).values_list("name", flat=True)
    names = {player.name, *signed_up_as, *mentions.former_names(player)}
    return (names - {player.name}) | {identity.real_name} if identity.real_name else names


def _erase_player(player: Player, names: set[str]) -> None:
    aliases.rename(player, aliases.free_alias(player), note="", also_known_as=names)
    Player.objects.filter(pk=player.pk).exclude(status=Player.Status.REPLACED).update(status_reason="")
    player.help_requests.update(note="")
    Player.objects.filter(pk=player.pk).update(club="")
    PlayerLink.objects.filter(player=player).delete()
    # Made anew, so that their private address and their answers go, and their place at check-in stays.
    for old in player.tournament.registrations.filter(name=player.name):
        PlayerLink.objects.filter(registration=old).delete()
        old.delete()
        kept = {"player_id": old.player_id, "is_present": old.is_present, "has_paid": old.has_paid}
        player.tournament.registrations.create(name=player.name, **kept)


def _erase_from_answers(names: set[str], slugs: set[str]) -> None:
    """The messages and addresses that are kept for a form which is sent twice."""
    their_pages = [reverse("people:person", args=[slug]) for slug in slugs]
    Submission.objects.filter(led_to__in=their_pages).update(led_to=reverse("people:people"))
    for submission in Submission.objects.all():
        if any(name in text for _level, text in submission.messages for name in names):
            Submission.objects.filter(pk=submission.pk).update(messages=[])
