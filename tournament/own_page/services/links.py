"""Players' private links. No token goes into the history."""

from collections.abc import Sequence
from uuid import uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.spreadsheets.names import name_key
from tournament.models import Player, PlayerLink, Registration, Tournament
from tournament.models.referees import new_token
from tournament.roll import Person, Roll
from tournament.services.writing import Author, Refused, Write, writing


def link_for(registration: Registration) -> PlayerLink:
    """The link of somebody who has signed up. It comes with the sign-up, so it has no line in the history."""
    if registration.player_id and (held := PlayerLink.objects.filter(player=registration.player_id).first()):
        return held
    defaults = {"tournament_id": registration.tournament_id, "player_id": registration.player_id}
    return PlayerLink.objects.get_or_create(registration=registration, defaults=defaults)[0]


def issue(player: Player, by: Author) -> PlayerLink:
    """A new link, which ends any that the player had."""
    with writing(player.tournament, by, "link_given", name=player.name) as write:
        write.is_aside = True
        if not write.tournament.players.filter(pk=player.pk).exists():
            raise Refused(_("%s is no longer in the event.") % player)
        link, is_new = write.tournament.player_links.get_or_create(player=player)
        if not is_new:
            _renew(write, link)
    return link


def renew(link: PlayerLink, by: Author) -> None:
    with writing(link.tournament, by, "link_renewed", name=link) as write:
        _renew(write, link)


def _renew(write: Write, link: PlayerLink) -> None:
    write.action, write.is_aside = "link_renewed", True
    link.token, link.issued_at = new_token(), timezone.now()
    link.save(update_fields=["token", "issued_at"])
    # The sign-up's own address leads to the link, so whoever had the old one must lose that too.
    Registration.objects.filter(pk=link.registration_id or 0).update(token=uuid4())
    Registration.objects.filter(player=link.player_id or 0).update(token=uuid4())


def hand_out(event: Tournament, by: Author, identity: str = "") -> list[PlayerLink]:
    """Everybody's link, or that of the one with this identity on the roll. Only those who have none get a new one."""
    with writing(event, by, "link_given") as write:
        people = [each for each in Roll(write.tournament).people if not identity or identity in each.identities]
        held = _held(write.tournament, people)
        missing = [person for person in people if person.name not in held]
        PlayerLink.objects.bulk_create(
            PlayerLink(tournament=event, player=each.player, registration=each.registration) for each in missing
        )
        write.note(name=", ".join(person.name for person in missing)[:200])
        write.is_aside, write.is_discarded = True, not missing
        return list(_held(write.tournament, people).values())


def _held(event: Tournament, people: Sequence[Person]) -> dict[str, PlayerLink]:
    links = list(event.player_links.select_related("player", "registration"))
    by_identity = {f"registration-{link.registration_id}": link for link in links}
    by_identity |= {f"player-{link.player_id}": link for link in links}
    return {each.name: by_identity[key] for each in people for key in each.identities if key in by_identity}


def pass_to(event: Tournament, newcomers: Sequence[Player]) -> None:
    """Those who signed up keep their links as players. As on the roll, the name says who is who."""
    by_name = {name_key(player.name): player for player in newcomers}
    loose = event.player_links.filter(player=None, registration__isnull=False, registration__player=None)
    links = []
    for link in loose.select_related("registration"):
        if player := by_name.pop(name_key(str(link)), None):
            link.player = player
            links.append(link)
    PlayerLink.objects.bulk_update(links, ["player"], batch_size=200)
