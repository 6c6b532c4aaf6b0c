"""Fitting a name into a picture: dropping what the font cannot draw, and breaking lines between phrases."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import budoux
from PIL import ImageFont

_FONT_FILE = Path(__file__).parent / "fonts" / "ipaexg.ttf"
_NEVER_A_CHARACTER = "\U0010ffff"
# After a space, and between Japanese and a bracket that opens or has closed.
_BREAK = re.compile(r"(?<= )|(?=[「『【（〈《])|(?<=[」』】）〉》])(?![、。！？」』】）])")
_CANNOT_BEGIN_A_LINE = "、。，．・：；！？」』】）〉》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ"

Font = ImageFont.FreeTypeFont


def font_of(size: int) -> Font:
    # The basic layout is the same on every system, whichever libraries Pillow finds there.
    return ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """Without emoji and whatever else would be drawn as an empty box."""
    font = font_of(16)
    box = bytes(font.getmask(_NEVER_A_CHARACTER))

    def has(characters: str) -> bool:
        return all(each == " " or bytes(font.getmask(each)) not in (box, b"") for each in characters)

    def stand_in(character: str) -> str:
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            return ""
        return next(filter(has, (character, unicodedata.normalize("NFKC", character))), " ")

    return " ".join("".join(map(stand_in, unicodedata.normalize("NFC", text))).split())


def fitted(text: str, width: int, height: int, sizes: range, leading: float) -> tuple[Font, list[str]]:
    """The first of the sizes at which it all fits, preferring one of the larger half that splits no phrase."""
    phrases = _phrases(text)
    fitting = []
    for size in sizes:
        font = font_of(size)
        lines = _lines(phrases, font, width)
        if len(lines) * size * leading <= height:
            if size >= sizes[len(sizes) // 2] and all(font.getlength(each.strip()) <= width for each in phrases):
                return font, lines
            fitting.append((font, lines))
    return fitting[0] if fitting else (font, lines[: int(height / (size * leading))])


def shortened(text: str, font: Font, width: int) -> str:
    if font.getlength(text) <= width:
        return text
    while text and font.getlength(f"{text}…") > width:
        text = text[:-1]
    return f"{text}…"


@cache
def _parser() -> budoux.Parser:
    return budoux.load_default_japanese_parser()


def _phrases(text: str) -> list[str]:
    parts = filter(None, _BREAK.split(text))
    phrases: list[str] = []
    for phrase in (each for part in parts for each in ([part] if part.isascii() else _parser().parse(part))):
        # BudouX takes a doubled word, such as 萌え萌え, for two.
        if phrases and phrases[-1].endswith(phrase[:2]):
            phrases[-1] += phrase
        else:
            phrases.append(phrase)
    return phrases


def _lines(phrases: list[str], font: Font, width: int) -> list[str]:
    lines = [""]
    for piece in _pieces(phrases, font, width):
        if lines[-1] and font.getlength((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]


def _pieces(phrases: list[str], font: Font, width: int) -> Iterator[str]:
    """A phrase that is longer than a line may be broken anywhere but before a closing mark."""
    for phrase in phrases:
        if font.getlength(phrase.rstrip()) <= width:
            yield phrase
        else:
            yield from re.findall(f".[{_CANNOT_BEGIN_A_LINE}]{{0,2}}", phrase)
