from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournament.models.events import Player, Tournament
from tournament.models.referees import new_token
from tournament.models.signup import Registration


class PlayerLink(models.Model):
    """One person's private address for a whole event. It follows them from their sign-up into the draw, and out again.

    With neither a player nor a registration, it belongs to somebody who has cancelled or been removed.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="player_links")
    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="link")
    registration = models.OneToOneField(Registration, models.SET_NULL, null=True, related_name="link")
    # Not hashed, because the organiser shows and prints it again.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # When the present token was made.
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player or self.registration or "")

    def get_absolute_url(self) -> str:
        return reverse("own_page:home", args=[self.token])


def player_with(token: str) -> Player | None:
    """Whose link this is, with their event. They may have left it: see `Player.is_active`."""
    if not token.isascii() or not token.isprintable():
        return None
    return Player.objects.select_related("tournament").filter(link__token=token).first()
