from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Player, Tournament
from tournament.models.matches import Match
from tournament.models.referees import new_token
from tournament.models.signup import Registration

LONGEST_NOTICE = 500
MOST_NOTICES = 50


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


class Notice(models.Model):
    """The organiser's word to everybody, until it is taken down."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notices")
    text = models.TextField(_("Notice"), max_length=LONGEST_NOTICE)
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text


class HelpRequest(models.Model):
    """What a player has asked of the staff, until somebody has seen to it."""

    class Kind(models.TextChoices):
        REFEREE = "referee"
        WITHDRAWAL = "withdrawal"

    player = models.ForeignKey(Player, models.CASCADE, related_name="help_requests")
    kind = models.CharField(max_length=10, choices=Kind)
    # For the organiser alone.
    note = models.CharField(max_length=200, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_request_of_each_kind")]

    def __str__(self) -> str:
        return f"{self.player}: {self.kind}"


class Attestation(models.Model):
    """A player's answer to the result that another at the table reported. It holds for one version of the sheet."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="attestations")
    seat = models.PositiveSmallIntegerField()
    version = models.UUIDField()
    agrees = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_attestation_for_each_seat")]

    def __str__(self) -> str:
        return f"{self.seat}: {self.agrees}"


class CalledOff(models.Model):
    """A match under way that a program called off, with nobody shown a preview. The desk lists it until it is seen."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="called_off")
    # Not a foreign key, because the match may have been deleted.
    match_key = models.BigIntegerField()
    players = models.CharField(max_length=400)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.players
