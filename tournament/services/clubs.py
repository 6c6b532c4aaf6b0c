"""Which club or family each player belongs to."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournament.models import Player, Tournament
from tournament.models.events import LONGEST_CLUB
from tournament.services import layout
from tournament.services.writing import Author, Refused, Write, writing


def set_clubs(event: Tournament, by: Author, clubs: Mapping[str, str]) -> bool:
    """`clubs` is by a player's name. A provisional draw is made again, and this says whether it was."""
    with writing(event, by, "clubs_changed") as write:
        write.is_discarded = not store(write, clubs)
        is_redrawn = not (write.is_discarded or write.tournament.has_fixed_draw())
        if is_redrawn:
            layout.lay_out(write)
    return is_redrawn


def store(write: Write, clubs: Mapping[str, str]) -> bool:
    """Says whether any was new."""
    players = {player.name: player for player in write.tournament.players.all()} if clubs else {}
    changed = []
    for name, club in clubs.items():
        if name not in players:
            raise Refused(_("This event has no player called “%s”.") % name[:60])
        if len(club) > LONGEST_CLUB:
            raise Refused(_("A club's name can have at most %d characters.") % LONGEST_CLUB)
        if players[name].club != club:
            players[name].club = club
            changed.append(players[name])
    Player.objects.bulk_update(changed, ["club"], batch_size=200)
    return bool(changed)
