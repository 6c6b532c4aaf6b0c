"""What a player asks of the staff. Asking twice is the same as asking once."""

from datetime import datetime

from django.utils.translation import gettext as _

from tournament.models import Absence, HelpRequest, Player, Tournament
from tournament.services.writing import Author, Refused, Write, writing


def ask(player: Player, by: Author, kind: str, note: str = "") -> None:
    with writing(player.tournament, by, f"help_{kind}_asked", name=player) as write:
        _require_active(write, player)
        request, is_new = HelpRequest.objects.get_or_create(player=player, kind=kind, defaults={"note": note})
        write.is_aside, write.is_discarded = True, not is_new and request.note == note
        HelpRequest.objects.filter(pk=request.pk).update(note=note)


def close(player: Player, by: Author, kind: str) -> None:
    """The staff have seen to it, or the player no longer wants it."""
    with writing(player.tournament, by, f"help_{kind}_closed", name=player) as write:
        write.is_aside = True
        write.is_discarded = not HelpRequest.objects.filter(player=player, kind=kind).delete()[0]


def step_out(player: Player, by: Author, until: datetime) -> None:
    """Unlike the organiser's `mark_away`, this never turns an event without hours into a timed one."""
    hour = f"{until.astimezone(player.tournament.zone):%H:%M}"
    with writing(player.tournament, by, "player_away", name=player, time=hour) as write:
        _require_active(write, player)
        write.is_aside = True
        write.is_discarded = Absence.objects.filter(player=player, until=until).exists()
        Absence.objects.update_or_create(player=player, defaults={"until": until})


def _require_active(write: Write, player: Player) -> None:
    if not write.tournament.players.filter(pk=player.pk, status=Player.Status.ACTIVE).exists():
        raise Refused(_("%s is no longer in the event.") % player)


def note_called_off_seen(event: Tournament, by: Author, last: int) -> None:
    """Only as far as the last that the desk showed."""
    with writing(event, by, "help_called_off_seen") as write:
        write.is_aside = True
        write.is_discarded = not write.tournament.called_off.filter(pk__lte=last).delete()[0]
