"""The organiser's words and photos, ready to show."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from tournament import markup
from tournament.models import Tournament
from tournament.report.models import Commentary, Photo


@dataclass(frozen=True)
class Addition:
    commentary: Commentary
    event: Tournament
    photos: list[Photo]

    def html(self, top_heading: int) -> SafeString:
        return markup.rendered(self.commentary.text_for_reader, self.event, top_heading=top_heading)

    @property
    def gallery(self) -> list[Photo]:
        """Without those that the text itself shows."""
        return [photo for photo in self.photos if photo.picture.key not in self.commentary.text_for_reader]


def photos_of(event: Tournament) -> QuerySet[Photo]:
    return Photo.objects.filter(commentary__tournament=event).select_related("picture").defer("picture__jpeg")


def additions_of(event: Tournament) -> dict[str, Addition]:
    """By spot."""
    commentaries, photos = list(event.commentaries.order_by("pk")), defaultdict(list)
    for photo in photos_of(event) if commentaries else ():
        photos[photo.commentary_id].append(photo)
    return {each.spot: Addition(each, event, photos[each.pk]) for each in commentaries}
