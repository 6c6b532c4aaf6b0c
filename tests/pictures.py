"""Pictures for tests, as files and as rows."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tournament.pictures.jpeg import checked


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def small_jpeg(colour="pink"):
    return checked(saved(Image.new("RGB", (40, 30), colour)))


def kept(event, colour="pink"):
    jpeg = small_jpeg(colour)
    return event.pictures.create(jpeg=jpeg.content, width=jpeg.width, height=jpeg.height)


def upload(content=None, name="photo.jpg"):
    return SimpleUploadedFile(name, small_jpeg().content if content is None else content)


def phone_photo(size=(400, 300), kind="JPEG", **options):
    """Held upright, so stored on its side, and tagged with where it was taken. Its top is red and its foot blue."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "SecretPhone"
    exif[0x8825] = {1: "N", 2: (35.0, 41.0, 22.0)}
    if kind == "MPO":
        options |= {"save_all": True, "append_images": [Image.new("RGB", (64, 48))]}
    return saved(image, kind, exif=exif, **options)
