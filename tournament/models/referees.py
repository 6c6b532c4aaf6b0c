import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from tournament.models.events import Tournament
from tournament.models.matches import Match
from tournament.models.stages import Group


def new_token() -> str:
    return secrets.token_urlsafe(16)


class RefereeLink(models.Model):
    """A private address for scoring an event's matches or one group's, or for players to score their own."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="referee_links")
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="links")
    # Not hashed, because the organiser shows its QR code again and again.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    # The origin, such as http://192.0.2.7:8000, that its QR code held when last shown.
    shown_at = models.CharField(max_length=300, blank=True)
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.match or self.group or gettext("The whole event"))

    def get_absolute_url(self) -> str:
        return reverse("referee:join", args=[self.token])

    def covers(self, match: Match) -> bool:
        """As `scope`, for one match of its event."""
        if self.match_id:
            return self.match_id == match.pk
        return self.group_id in (None, match.group_id)

    @property
    def scope(self) -> models.Q:
        """Which of the event's matches it may score."""
        if self.match_id:
            return models.Q(pk=self.match_id)
        return models.Q(group=self.group_id) if self.group_id else models.Q(pk__isnull=False)
