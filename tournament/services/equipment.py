"""What an event's game is played with, such as the real deck."""

from typing import Any

from tournament.models import Tournament
from tournament.services.writing import Author, writing


def set_equipment(event: Tournament, by: Author, equipment: dict[str, Any]) -> None:
    """Matches that have begun keep the copy on their sheets. Empty equipment is the game's own default."""
    with writing(event, by, "equipment_set" if equipment else "equipment_reset") as write:
        write.tournament.equipment = equipment
        write.tournament.save(update_fields=["equipment"])
