"""A place has a source, which is the plan, and an occupant, which is a fact."""

from enum import Enum

from django.db import models

from tournament.models.events import Player


class Vacancy(Enum):
    PENDING = "pending"
    NOBODY = "nobody"


# A player's primary key, or why there is none.
Occupant = int | Vacancy


class Place(models.Model):
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="%(class)ss")
    # Without a player: nobody will come, as opposed to not known yet.
    is_empty = models.BooleanField(default=False)
    # The source was corrected after play began here, and the organiser kept the occupant.
    is_kept = models.BooleanField(default=False)
    # The key of the player whom the source then named.
    passed_over = models.BigIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def occupant(self) -> Occupant:
        return self.player_id or (Vacancy.NOBODY if self.is_empty else Vacancy.PENDING)

    @occupant.setter
    def occupant(self, occupant: Occupant) -> None:
        self.player_id = None if isinstance(occupant, Vacancy) else occupant
        self.is_empty = occupant is Vacancy.NOBODY
