"""Draws the picture that a chat or a social network shows for a shared link."""

import io
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from tournament.announcement.colours import WHITE, Colour, Palette, palette_of
from tournament.announcement.lettering import drawable, fitted, font_of, shortened

WIDTH, HEIGHT = 1200, 630
_MARGIN = 60
# Where the organiser's picture ends, and where the white strip for the date begins.
_PHOTO_FOOT, _STRIP_TOP = 290, 490
_CARDS_WIDTH = 320
_LEADING = 1.25
_DARK = "#252122"


class Wording(NamedTuple):
    name: str
    game: str
    when: str
    detail: str


def link_picture(wording: Wording, colour: str, photo: bytes | None = None) -> bytes:
    """A PNG."""
    palette = palette_of(colour)
    image = Image.new("RGB", (WIDTH, HEIGHT), palette.banner)
    if photo:
        image.paste(ImageOps.fit(Image.open(io.BytesIO(photo)), (WIDTH, _PHOTO_FOOT)))
        box = (_MARGIN, _PHOTO_FOOT + 12, WIDTH - _MARGIN, _STRIP_TOP - 12)
    else:
        _fan_cards(image, palette)
        box = (_MARGIN, 40, WIDTH - _MARGIN - _CARDS_WIDTH, _STRIP_TOP - 40)
    pen = ImageDraw.Draw(image)
    # A name may have nothing that the font can draw.
    _write_name(pen, drawable(wording.name) or wording.game, box, palette.banner.ink)
    _write_strip(pen, wording, palette)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _write_name(pen: ImageDraw.ImageDraw, name: str, box: tuple[int, int, int, int], ink: Colour) -> None:
    left, top, right, bottom = box
    font, lines = fitted(name, right - left, bottom - top, range(104, 27, -4), _LEADING)
    step = font.size * _LEADING
    first = (top + bottom - step * (len(lines) - 1)) / 2
    for number, line in enumerate(lines):
        # The font has one weight, and an outline makes it bold.
        pen.text((left, first + number * step), line, ink, font, "lm", stroke_width=font.size / 56)


def _write_strip(pen: ImageDraw.ImageDraw, wording: Wording, palette: Palette) -> None:
    pen.rectangle((0, _STRIP_TOP, WIDTH, HEIGHT), WHITE)
    lines = [line for line in map(drawable, (wording.when, wording.detail)) if line] or [wording.game]
    font, middle = font_of(38), (_STRIP_TOP + HEIGHT) / 2
    for number, line in enumerate(lines):
        text = shortened(line, font, WIDTH - 2 * _MARGIN - 200)
        pen.text((_MARGIN, middle + 54 * number - 27 * (len(lines) - 1)), text, _DARK, font, "lm", stroke_width=0.4)
    pen.text((WIDTH - _MARGIN, middle), "MoeMoe Cup", palette.accent, font_of(26), "rm", stroke_width=0.4)


def _fan_cards(image: Image.Image, palette: Palette) -> None:
    for angle, left, top in ((16, 845, 130), (-2, 930, 110), (-20, 975, 150)):
        card = _card(palette).rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(2)
        image.paste(card, (left, top), card)


def _card(palette: Palette) -> Image.Image:
    """With the site's spectacles. At twice its size, because Pillow does not smooth the edges of shapes."""
    card = Image.new("RGBA", (270, 410), (*palette.accent, 0))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((4, 4, 266, 406), 26, WHITE, palette.accent, 4)
    pen.rounded_rectangle((24, 24, 246, 386), 14, palette.light_soft)
    for centre in (84, 186):
        pen.circle((centre, 205), 42, outline=palette.accent, width=11)
    pen.arc((118, 186, 152, 214), 205, 335, palette.accent, 9)
    return card
