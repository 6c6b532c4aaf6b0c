from secrets import token_hex

from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Length
from django.urls import reverse

KEY = "[0-9a-f]{12}"


def new_key() -> str:
    return token_hex(6)


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("jpeg")

    def bytes_kept(self) -> int:
        return int(self.aggregate(total=models.Sum(Length("jpeg"), default=0))["total"])


class Picture(models.Model):
    """It never changes, and has one use, such as a cover or a photo in the report. Its bytes are read on demand."""

    tournament = models.ForeignKey("tournament.Tournament", models.CASCADE, related_name="pictures")
    # Names it in its address and in Markdown. Unlike the id, it is the same after an import.
    key = models.CharField(max_length=12, default=new_key, validators=[RegexValidator(rf"\A{KEY}\Z")])
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    jpeg = models.BinaryField()

    objects = PictureManager()

    class Meta:
        # So that following a foreign key leaves the bytes unread too.
        base_manager_name = "objects"
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_picture_for_each_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return self.address_in(self.tournament.slug)

    def address_in(self, slug: str) -> str:
        """For a caller who has the event already."""
        return reverse("pictures:picture", args=[slug, self.key])
