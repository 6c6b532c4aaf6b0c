"""Taking a picture from a person, and saying in words why not."""

import os
import subprocess
import sys
import threading
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.pictures import darkroom, limits
from tournament.pictures.jpeg import Jpeg, checked

# An iPhone converts its HEIC photos to JPEG for a field that does not list HEIC.
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif"
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1", b"avif")
# One at a time, so that several uploads need no more memory than one.
_darkroom_door = threading.Lock()


class PictureField(forms.FileField):
    """Cleans to a `Jpeg`, or to None if no file was chosen. That takes a moment: do not hold the event's lock."""

    def __init__(self, **options: Any) -> None:
        options.setdefault(
            "help_text", gettext_lazy("JPEG, PNG, WebP or GIF. It is scaled down, and its location is removed.")
        )
        options.setdefault("widget", forms.FileInput)
        super().__init__(**options)
        self.widget.attrs |= {"accept": ACCEPTED}

    def clean(self, data: Any, initial: Any = None) -> Any:
        upload = super().clean(data)
        return developed(upload) if upload else None


def developed(upload: "UploadedFile[bytes]") -> Jpeg:
    """Raises ValidationError, which names the file."""
    if (upload.size or 0) > limits.MOST_BYTES:
        raise _refusal(upload, _("A picture can have up to %d MB.") % (limits.MOST_BYTES // limits.MEGABYTE))
    upload.seek(0)
    if (start := upload.read(12))[4:8] == b"ftyp" and start[8:] in _HEIF_BRANDS:
        advice = _(
            "HEIC and AVIF cannot be read here. Choose the photo on the phone itself, which sends a JPEG, or export it "
            "as JPEG. On an iPhone, Settings › Camera › Formats › Most Compatible does so from now on."
        )
        raise _refusal(upload, advice)
    status, content = _run_darkroom(upload)
    if status:
        raise _refusal(upload, _in_words(status))
    return checked(content)


def _run_darkroom(upload: "UploadedFile[bytes]") -> tuple[int, bytes]:
    command = [sys.executable, "-P", "-m", darkroom.__name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with _darkroom_door:
        upload.seek(0)
        try:
            ran = subprocess.run(
                command, input=upload.read(), stdout=subprocess.PIPE, env=environment, timeout=limits.MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            return darkroom.Fault.UNREADABLE, b""
    return ran.returncode, ran.stdout


def _in_words(status: int) -> str:
    if status == darkroom.Fault.NOT_A_PICTURE:
        return _("This is not a picture. Choose a JPEG, PNG, WebP or GIF file.")
    if status == darkroom.Fault.TOO_MANY_PIXELS:
        message = _("It has too many pixels. A JPEG can have %(JPEG)d million, a PNG %(PNG)d, and others %(GIF)d.")
        return message % limits.MOST_MEGAPIXELS
    return _("The picture is damaged, or takes too much memory or time to read. Save it again at a smaller size.")


def _refusal(upload: "UploadedFile[bytes]", reason: str) -> ValidationError:
    return ValidationError(_("“%(file)s”: %(reason)s") % {"file": upload.name, "reason": reason})
