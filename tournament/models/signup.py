from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import MOST_PLAYERS, WEB_ADDRESS, Player, Tournament


class SignUp(models.Model):
    """An event's public sign-up form."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="signup")
    is_open = models.BooleanField(_("Take sign-ups on the public page"), default=False)
    cap = models.PositiveSmallIntegerField(
        _("Number of places"),
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MOST_PLAYERS)],
        help_text=_("Anyone after that joins the waiting list. Leave it empty for no limit."),
    )
    closes_at = models.DateTimeField(_("Closing time"), null=True, blank=True)
    # Another site's form, for an organiser with no public server. Its answers are imported.
    outside_form = models.CharField(max_length=500, blank=True, validators=[WEB_ADDRESS])

    def __str__(self) -> str:
        return str(self.tournament)

    def get_absolute_url(self) -> str:
        return reverse("signup:form", args=[self.tournament.slug])

    def is_taking(self) -> bool:
        is_in_time = self.closes_at is None or timezone.now() < self.closes_at
        return self.is_open and is_in_time and not self.tournament.is_begun()


class Registration(models.Model):
    """Somebody who has signed up or checked in. The draw makes them a player, so the public never moves a group."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="registrations")
    # Once there is one, the player's name and note are the ones that count.
    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="registration")
    name = models.CharField(max_length=60)
    note = models.CharField(max_length=100, blank=True)
    # In the private address where they see their place and can cancel.
    token = models.UUIDField(default=uuid4, unique=True)
    is_present = models.BooleanField(default=False)
    has_paid = models.BooleanField(default=False)

    class Meta:
        # First come, first served.
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("signup:own", args=[self.tournament.slug, self.token])
