from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import get_language

from tournament.pictures.models import Picture
from tournament.report import spots

LONGEST_TEXT = 4000
LONGEST_CAPTION = 200
LONGEST_SUBJECT = 200
MOST_COMMENTARIES = 200


class Commentary(models.Model):
    """What the organiser adds to one part of the report."""

    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, related_name="commentaries")
    spot = models.CharField(max_length=100, validators=[RegexValidator(spots.PATTERN)])
    # That part's title when this was written, for when the event no longer has such a part.
    subject = models.CharField(max_length=LONGEST_SUBJECT, blank=True)
    # Both are Markdown.
    text = models.TextField(max_length=LONGEST_TEXT, blank=True)
    english = models.TextField(max_length=LONGEST_TEXT, blank=True)

    class Meta:
        verbose_name_plural = "commentaries"
        constraints = [models.UniqueConstraint(fields=["tournament", "spot"], name="one_commentary_for_each_spot")]

    def __str__(self) -> str:
        return self.subject

    @property
    def text_for_reader(self) -> str:
        return (self.english or self.text) if get_language() == "en" else (self.text or self.english)


class Photo(models.Model):
    """Delete its picture, and it goes too."""

    commentary = models.ForeignKey(Commentary, models.CASCADE, related_name="photos")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.caption
