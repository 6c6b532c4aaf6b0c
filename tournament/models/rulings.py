"""The organiser's decisions about a table."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Player
from tournament.models.stages import Group, Stage

LONGEST_REASON = 200


class Lot(models.Model):
    """A recorded order for players whom the tie-breaks cannot separate."""

    class Method(models.TextChoices):
        LOT = "lot", _("Drawing lots")
        PLAY_OFF = "play_off", _("A play-off")
        DECISION = "decision", _("The organiser's decision")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="lots")
    # Empty for a tie among the best runners-up of several groups.
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="lots")
    # Players' numbers, best first.
    order = models.JSONField()
    method = models.CharField(_("Settled by"), max_length=10, choices=Method, default=Method.LOT)
    note = models.CharField(_("Note"), max_length=200, blank=True)

    class Meta:
        # The newest lot wins.
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_method_display()


class Adjustment(models.Model):
    """Bonus or penalty points."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="adjustments")
    points = models.DecimalField(
        _("League points"), max_digits=4, decimal_places=1, help_text=_("With a minus for a penalty, such as -1.")
    )
    reason = models.CharField(_("Reason"), max_length=LONGEST_REASON, help_text=_("It is shown under the standings."))

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.points.normalize():+f}: {self.reason}"
