"""How somebody becomes an organiser. The account itself is Django's User."""

from django.conf import settings
from django.db import models


class Invitation(models.Model):
    """A one-time link that creates an organiser. Using or revoking it deletes the row."""

    # Only the token's hash is kept, so that a copy of the database opens no door.
    digest = models.CharField(max_length=64, unique=True)
    # Empty for the link that `serve` prints, which creates the first organiser.
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="invitations"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class Attempt(models.Model):
    """One recent guess at a password or a token, kept in the database so that every server counts it."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
