"""Turns an upload into a small, upright JPEG that holds nothing but its pixels.

This is a program: the upload is its standard input, the JPEG its output, and a `Fault` its exit status. In a process of
its own, a file that is made to exhaust memory or time cannot take the hall's server with it.
"""

import io
import sys
from contextlib import suppress
from enum import IntEnum

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tournament.pictures import limits

_QUALITY = 82
_ORIENTATION = 0x0112


class Fault(IntEnum):
    NOT_A_PICTURE = 10
    TOO_MANY_PIXELS = 11
    UNREADABLE = 12


class _Unusable(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def _developed(upload: bytes) -> bytes:
    image = _opened(upload)
    profile = image.info.get("icc_profile")
    small = _scaled_down(image)
    # Pasting on a new sheet leaves all metadata behind, and puts white behind what is transparent.
    sheet = Image.new("RGB", small.size, "white")
    sheet.paste(_in_srgb(small, profile), mask=small.getchannel("A") if small.has_transparency_data else None)
    if orientation := _orientation_of(image):
        sheet.getexif()[_ORIENTATION] = orientation
        ImageOps.exif_transpose(sheet, in_place=True)
    jpeg = io.BytesIO()
    sheet.save(jpeg, "JPEG", quality=_QUALITY, optimize=True)
    return jpeg.getvalue()


def _opened(upload: bytes) -> Image.Image:
    """Only the header is read."""
    try:
        image = Image.open(io.BytesIO(upload), formats=list(limits.MOST_MEGAPIXELS))
    except UnidentifiedImageError:
        raise _Unusable(Fault.NOT_A_PICTURE) from None
    except Image.DecompressionBombError:
        raise _Unusable(Fault.TOO_MANY_PIXELS) from None
    # Many phones write MPO: a JPEG with a depth or brightness map after it.
    most = limits.MOST_MEGAPIXELS["JPEG" if image.format == "MPO" else str(image.format)]
    if image.width * image.height > most * 1_000_000:
        raise _Unusable(Fault.TOO_MANY_PIXELS)
    return image


def _scaled_down(image: Image.Image) -> Image.Image:
    scale = min(1, limits.LONGEST_SIDE / max(image.size))
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    image.draft(None, size)
    if image.mode.startswith("I"):
        # 16 bits of grey, which a plain conversion would clip to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        image = image.convert("RGBA")
    elif image.mode in ("1", "P"):
        image = image.convert("RGB")
    return image.resize(size, Image.Resampling.LANCZOS)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones use a wider range of colours, which would look pale once the profile is gone."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _orientation_of(image: Image.Image) -> int | None:
    """Broken metadata is no reason to refuse a photo."""
    with suppress(Exception):
        return int(image.getexif()[_ORIENTATION])
    return None


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        # It fails where the limit is lower already, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.MOST_MEMORY, limits.MOST_MEMORY))


def _main() -> int:
    _limit_memory()
    try:
        sys.stdout.buffer.write(_developed(sys.stdin.buffer.read()))
    except _Unusable as unusable:
        return unusable.fault
    except Exception:
        # Pillow's decoders raise many kinds, MemoryError among them.
        return Fault.UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(_main())
