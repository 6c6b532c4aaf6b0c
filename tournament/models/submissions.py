from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that has been acted on, with the answer that it got. The key is what stops it from acting again."""

    key = models.CharField(max_length=64, primary_key=True)
    led_to = models.TextField(blank=True)
    # Each as its level and its text.
    messages = models.JSONField(default=list)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.led_to
