from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Tournament


def default_points() -> list[int]:
    return [10, 7, 5, 3, 1]


class Series(models.Model):
    """Several events whose placings add up, such as every year's championship."""

    slug = models.SlugField(_("Address"), max_length=60, unique=True)
    name = models.CharField(_("Series name"), max_length=100)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="series")
    events = models.ManyToManyField(Tournament, related_name="series", verbose_name=_("Events in the series"))
    # For first place, second, and so on. The last is also for every place after it.
    points = models.JSONField(default=default_points)
    best_of = models.PositiveSmallIntegerField(
        _("Events that count for each player"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("With 4, only a player's best four add up. Leave it empty to count them all."),
    )

    class Meta:
        ordering = ["name", "slug"]
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("publishing:series", args=[self.slug])

    def points_for(self, place: int | None) -> int:
        return int(self.points[min(place, len(self.points)) - 1]) if place else 0
