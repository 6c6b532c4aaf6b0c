"""What becomes of a file that is sent as a picture."""

import io
import struct
import zlib

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageCms

from tests.pictures import phone_photo, saved, upload
from tournament.pictures import limits
from tournament.pictures.forms import PictureField


def cleaned(content):
    return Image.open(io.BytesIO(PictureField().clean(upload(content)).content))


def refusal(content):
    with pytest.raises(ValidationError) as raised:
        PictureField().clean(upload(content))
    return raised.value.messages[0]


def looks(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, colour, strict=True))


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 6, 0, 0, 0)
    real = saved(Image.new("RGBA", (1, 1)), "PNG")
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


@pytest.mark.parametrize("kind", ["MPO", *(pytest.param(each, marks=pytest.mark.slow) for each in ("PNG", "WEBP"))])
def test_a_photo_is_kept_upright_scaled_down_and_without_its_location(kind):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image = cleaned(phone_photo((2000, 500), kind, icc_profile=profile))
    assert (image.format, image.size) == ("JPEG", (400, 1600))
    assert looks(image.getpixel((200, 10)), (255, 0, 0))
    assert looks(image.getpixel((200, 1590)), (0, 0, 255))
    assert [name for name, _content in image.applist] == ["APP0"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", (255, 255, 255)),
        (Image.new("LA", (9, 9), (0, 255)), "PNG", (0, 0, 0)),
        (Image.new("I;16", (9, 9), 32768), "PNG", (128, 128, 128)),
        (Image.new("RGB", (9, 9), "red").quantize(), "GIF", (255, 0, 0)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", (255, 0, 0)),
        (Image.new("1", (9000, 1), 1), "PNG", (255, 255, 255)),
    ],
)
def test_any_kind_of_pixel_keeps_its_look(image, kind, colour):
    assert looks(cleaned(saved(image, kind)).getpixel((0, 0)), colour)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"<svg onload='alert(1)'/>", "This is not a picture.", id="svg"),
        pytest.param(b"\0\0\0\x18ftypheic" + bytes(99), "Most Compatible", id="heic"),
        pytest.param(png_claiming(5000, 5001), "a PNG 25,", id="pixels"),
        pytest.param(png_claiming(90_000, 90_000), "too many pixels", id="bomb", marks=pytest.mark.slow),
        pytest.param(phone_photo()[:-400], "damaged", id="cut short"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(content, reason):
    message = refusal(content)
    assert message.startswith("“photo.jpg”: ")
    assert reason in message


def test_a_file_past_the_limit_is_not_opened():
    assert "up to 25 MB" in refusal(phone_photo().ljust(limits.MOST_BYTES + 1))


def test_a_picture_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0)
    assert "memory or time" in refusal(phone_photo())
