"""Fixing the draw. Until then it is provisional, and is made again whenever the players or the format change."""

from django.utils.translation import gettext as _

from tournament.models import Tournament
from tournament.services.writing import Author, Refused, writing


def fix_draw(event: Tournament, by: Author) -> None:
    if event.is_draw_fixed:
        return
    with writing(event, by, "draw_fixed") as write:
        write.is_discarded = write.tournament.is_draw_fixed
        write.tournament.is_draw_fixed = True
        write.tournament.save(update_fields=["is_draw_fixed"])


def free_draw(event: Tournament, by: Author) -> None:
    """For an organiser who only looked at a sheet, and is still setting up."""
    with writing(event, by, "draw_freed") as write:
        if write.tournament.has_started():
            raise Refused(_("The event has started, so its draw stays fixed."))
        write.is_discarded = not write.tournament.is_draw_fixed
        write.tournament.is_draw_fixed = False
        write.tournament.save(update_fields=["is_draw_fixed"])
