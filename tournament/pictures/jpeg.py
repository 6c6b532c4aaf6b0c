"""A picture as it is kept: a plain JPEG within the limits, and nothing else."""

import io
import re
from typing import NamedTuple

from PIL import Image

from tournament.pictures.limits import LONGEST_SIDE

# JFIF, quantisation tables, a baseline frame and Huffman tables. Metadata would be in other segments.
_PLAIN_SEGMENTS = {b"\xff\xe0", b"\xff\xdb", b"\xff\xc0", b"\xff\xc4"}
_MOST_SEGMENTS = 16
_START, _SCAN, _END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
# Within the pixels, 0xFF is always followed by 0.
_MARKER = re.compile(rb"\xff[^\x00]")


class Jpeg(NamedTuple):
    content: bytes
    width: int
    height: int


def checked(content: bytes) -> Jpeg:
    """Raises ValueError unless it is what the darkroom makes. Such a file is cheap and safe to decode here."""
    if not _is_plain(content):
        raise ValueError
    try:
        with Image.open(io.BytesIO(content), formats=["JPEG"]) as image:
            width, height = image.size
            if max(width, height) > LONGEST_SIDE:
                raise ValueError
            image.draft(None, (1, 1))
            image.load()
    except (OSError, Image.DecompressionBombError):
        raise ValueError from None
    return Jpeg(content, width, height)


def _is_plain(content: bytes) -> bool:
    position = len(_START)
    for _segment in range(_MOST_SEGMENTS):
        if content[position : position + 2] not in _PLAIN_SEGMENTS:
            break
        position += 2 + int.from_bytes(content[position + 2 : position + 4])
    if not (content.startswith(_START) and content.startswith(_SCAN, position) and content.endswith(_END)):
        return False
    return not _MARKER.search(content, position + len(_SCAN), len(content) - len(_END))
