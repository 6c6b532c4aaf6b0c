from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

LONGEST_BANK = 180
LONGEST_INCREMENT = 120
LONGEST_WAIT = 240
LONGEST_ROUND = 60


def _from(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class OnlineSettings(models.Model):
    """A stage's settings for play on the site."""

    class OnTimeout(models.TextChoices):
        MOVE = "move", _("The site makes that move for them")
        FORFEIT = "forfeit", _("They lose the match")
        DESK = "desk", _("Nothing, until you rule on it at the desk")

    online = models.BooleanField(
        _("Play this stage on the site"),
        default=False,
        help_text=_("The site deals, and each player plays from their own page. It needs no cards and no table."),
    )
    bank_minutes = models.PositiveSmallIntegerField(
        _("Each player's time for a match, in minutes"), default=5, validators=_from(1, LONGEST_BANK)
    )
    increment_seconds = models.PositiveSmallIntegerField(
        _("Seconds added for each move"), default=15, validators=_from(1, LONGEST_INCREMENT)
    )
    on_timeout = models.CharField(
        _("When a player runs out of time"), max_length=10, choices=OnTimeout, default=OnTimeout.MOVE.value
    )
    days_per_round = models.PositiveSmallIntegerField(
        _("Days for each round"),
        default=0,
        validators=_from(0, LONGEST_ROUND),
        help_text=_("With 0, a round is played at once. Otherwise the players choose a time before its deadline."),
    )
    no_show_minutes = models.PositiveSmallIntegerField(
        _("Minutes to wait for a player who has not come"),
        default=10,
        validators=_from(1, LONGEST_WAIT),
        help_text=_("For rounds that are played at once. They lose that match, and can come back for the next."),
    )
    opens_at = models.DateTimeField(
        _("Play opens at"),
        null=True,
        blank=True,
        help_text=_("Nothing is dealt before then. If it is empty, players can begin at any time."),
    )
    is_paused = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def deadline_days(self) -> int:
        """0 if its rounds are played at once, as they always are at tables."""
        return self.days_per_round if self.online else 0


# What one stage can take over from another. The rest belongs to its day.
LASTING_SETTINGS = ("online", "bank_minutes", "increment_seconds", "on_timeout", "days_per_round", "no_show_minutes")
