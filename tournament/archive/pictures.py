"""Pictures are base64 in an archive. They have room of their own there, and are taken out before the rest is parsed."""

import re
from typing import Any

from django.utils.translation import gettext as _

from tournament.archive.errors import Damaged
from tournament.pictures import limits
from tournament.pictures.jpeg import checked
from tournament.pictures.models import Picture
from tournament.pictures.services import no_room

# Within a string, the quotation marks would be escaped.
_COLUMN = re.compile(rb'"jpeg"\s{0,9}:\s{0,9}"([A-Za-z0-9+/=]*+)"')


def take_out(content: bytes) -> tuple[bytes, list[bytes]]:
    """The archive with a number in place of each picture, and the pictures.

    Python would hold the whole file at four bytes a character, if one name in it had an emoji.
    """
    pictures: list[bytes] = []

    def numbered(column: re.Match[bytes]) -> bytes:
        pictures.append(column[1])
        return b'"jpeg":%d' % len(pictures)

    return _COLUMN.sub(numbered, content, limits.MOST_IN_AN_EVENT), pictures


def put_back(rows: list[dict[str, Any]], pictures: list[bytes]) -> None:
    waiting = dict(enumerate(pictures, 1))
    for row in rows:
        if type(row["jpeg"]) is int and row["jpeg"] in waiting:
            row["jpeg"] = waiting.pop(row["jpeg"]).decode()


def check_pictures(pictures: list[Picture]) -> None:
    """Each is served as it is, so it must be what an upload would have become."""
    if sum(len(picture.jpeg) for picture in pictures) > limits.MOST_BYTES_IN_AN_EVENT:
        raise Damaged("pictures", no_room())
    for position, picture in enumerate(pictures, 1):
        try:
            jpeg = checked(bytes(picture.jpeg))
        except ValueError:
            raise Damaged(f"pictures {position}, jpeg", _("It is not a picture that this site saved.")) from None
        picture.width, picture.height = jpeg.width, jpeg.height
