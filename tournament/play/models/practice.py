"""Games that belong to no event. They are in no archive, and are deleted when they expire."""

from typing import Any

from django.db import models
from django.urls import reverse

from tournament.models.referees import new_token

LONGEST_GUEST_NAME = 20


class PracticeGame(models.Model):
    game = models.CharField(max_length=20)
    seats = models.PositiveSmallIntegerField()
    # Then seat 0 is the only person.
    has_bots = models.BooleanField(default=False)
    # Whoever holds it may take a free seat.
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    # A `Friendly`, with its live seed, so it is never shown.
    secret_state: "models.JSONField[dict[str, Any], dict[str, Any]]" = models.JSONField()
    # Every change raises it, and is made only if it is still what was read.
    revision = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Practice {self.pk}"


class Guest(models.Model):
    """Somebody at a practice table. Their address is all the account that they have."""

    practice = models.ForeignKey(PracticeGame, models.CASCADE, related_name="guests")
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_GUEST_NAME, blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["practice", "seat"], name="one_guest_in_each_seat")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play:practice", args=[self.token])


class PracticeClosure(models.Model):
    """While there is a row, the site offers no practice."""

    closed_by = models.CharField(max_length=150)
    closed_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Closed by {self.closed_by}"
