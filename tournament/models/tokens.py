from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_LABEL = 60


class ApiToken(models.Model):
    """Lets a program act as one organiser. Revoking it deletes the row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    # Only the token's hash is kept, and its last few characters to know it by.
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.label} …{self.ending}".strip()
