from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from tournament.models.events import Player
from tournament.models.stages import MOST_ROUNDS, Stage


class SitOut(models.Model):
    """A Swiss round that a player has asked to miss. It earns the stage's points once the round is published."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="sit_outs")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sit_outs")
    round = models.PositiveSmallIntegerField(validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)])

    class Meta:
        ordering = ["round", "pk"]
        constraints = [models.UniqueConstraint(fields=["stage", "player", "round"], name="one_sit_out_for_each_round")]

    def __str__(self) -> str:
        return f"{self.player}: {self.round}"
