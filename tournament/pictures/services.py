"""Keeping pictures. Whatever uses one calls these within its own write, and deletes the row when it is done with it."""

from django.utils.translation import gettext as _

from tournament.pictures import limits
from tournament.pictures.jpeg import Jpeg
from tournament.pictures.models import Picture
from tournament.services.writing import Refused, Write


def add_picture(write: Write, jpeg: Jpeg) -> Picture:
    pictures = write.tournament.pictures
    is_full = pictures.count() >= limits.MOST_IN_AN_EVENT
    if is_full or pictures.bytes_kept() + len(jpeg.content) > limits.MOST_BYTES_IN_AN_EVENT:
        raise Refused(no_room())
    return pictures.create(jpeg=jpeg.content, width=jpeg.width, height=jpeg.height)


def copy_picture(write: Write, original: Picture) -> Picture:
    """Into the event that is being written."""
    return add_picture(write, Jpeg(bytes(original.jpeg), original.width, original.height))


def no_room() -> str:
    message = _("An event can keep %(count)d pictures, of %(megabytes)d MB in all. Remove some to make room.")
    return message % {"count": limits.MOST_IN_AN_EVENT, "megabytes": limits.MOST_BYTES_IN_AN_EVENT // limits.MEGABYTE}
