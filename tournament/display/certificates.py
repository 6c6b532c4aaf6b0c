"""Who gets a certificate, and for what."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournament.models import Player, Tournament
from tournament.placings import placings, winners


@dataclass(frozen=True)
class Certificate:
    honour: str
    # None leaves the name to be written in.
    holder: Player | None = None


def certificates(event: Tournament, place: int | None) -> list[Certificate]:
    """For those in one place, or with None for all who have a place. If there is nobody yet, one with no name."""
    placed = placings(event) if event.is_over() else []
    titles = {each.player: _group_title(str(each.group)) for each in winners(event) if each.group}
    earned = [
        Certificate(titles.get(each.player) or _honour(event, each.place), each.player)
        for each in placed
        if each.place and place in (None, each.place)
    ]
    return earned or [Certificate(_honour(event, place or 1))]


def _group_title(group: str) -> str:
    return pgettext("a title", "Winner of %(group)s") % {"group": group}


def _honour(event: Tournament, place: int) -> str:
    if place == 1:
        return str(event.scorer.champion_title)
    return _("Runner-up") if place == 2 else pgettext("on a certificate", "Place %(place)d") % {"place": place}
