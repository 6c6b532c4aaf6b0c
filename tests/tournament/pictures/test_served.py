"""Pictures through the real server, in as little memory as a small host gives it."""

import io
import re
import sqlite3
import struct
import sys
import zlib
from contextlib import closing
from urllib.request import Request

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from tests.pictures import phone_photo, saved, upload
from tests.serving import manage, manage_after, serving

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")]

CAPPED = manage_after("import resource; resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2)")
PAGE = "/organise/t/glasses-2002/report/closing/"


def png_bomb(side):
    """A whole, valid picture, which is tiny as a file."""
    packer, row = zlib.compressobj(1), bytes(1 + side // 8)
    pixels = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
    chunks = [b"IHDR" + struct.pack(">II5B", side, side, 1, 0, 0, 0, 0), b"IDAT" + pixels, b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


def jpeg_claiming(side, **options):
    small = saved(Image.new("CMYK", (9, 9)), **options)
    return small.replace(b"\x08\x00\x09\x00\x09", struct.pack(">BHH", 8, side, side))


def sent(site, content):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', site.get(PAGE).text)[1]
    body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": token, "photos": upload(content)})
    with site.opener.open(Request(site.url + PAGE, body, {"Content-Type": MULTIPART_CONTENT})) as answer:
        return answer.read().decode()


def test_a_phones_photo_is_kept_and_backed_up_and_bombs_are_refused(tmp_path):
    with serving(tmp_path, command=CAPPED) as site:
        site.submit(site.join_path, {"username": "aoi", "password1": "a long password", "password2": "a long password"})
        assert "too many pixels" in sent(site, png_bomb(8000))
        assert "too many pixels" in sent(site, jpeg_claiming(60_000))
        assert "too much memory" in sent(site, jpeg_claiming(8000, progressive=True))
        assert "up to 25 MB" in sent(site, bytes(30 * 2**20))
        # As a motion photo has, with its video after the picture.
        page = sent(site, phone_photo((8160, 6120)) + bytes(8 * 2**20))
        with site.opener.open(site.url + re.search(r'src="(\S+/pictures/\S+)"', page)[1]) as answer:
            jpeg = answer.read()
    image = Image.open(io.BytesIO(jpeg))
    assert (image.size, dict(image.getexif()), b"SecretPhone" in jpeg) == ((1200, 1600), {}, False)

    assert manage(tmp_path, "backup", "copy.sqlite3").returncode == 0
    with closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as backup:
        assert (jpeg,) in backup.execute("SELECT jpeg FROM tournament_picture").fetchall()
