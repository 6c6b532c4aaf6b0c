"""Fixing the draw. Until then it is provisional, and is made again whenever the players or the format change."""

from tournament.models import Tournament
from tournament.services.writing import Author, writing


def fix_draw(event: Tournament, by: Author) -> None:
    """Cheap once it is fixed, since every sheet that staff open comes here."""
    if event.is_draw_fixed:
        return
    with writing(event, by, "draw_fixed") as write:
        write.is_discarded = write.tournament.is_draw_fixed
        write.tournament.is_draw_fixed = True
        write.tournament.save(update_fields=["is_draw_fixed"])
