"""From any colour that an organiser picks, shades in which text stays readable. Contrast is WCAG 2's ratio."""

from dataclasses import dataclass
from typing import NamedTuple

SITE_COLOUR = "#b8305f"
# WCAG asks for 4.5. The rest allows for panels that are a shade off the ones named below.
_ENOUGH_CONTRAST = 5.2
_STEPS = 50


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*bytes.fromhex(code.removeprefix("#")))

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    @property
    def luminance(self) -> float:
        red, green, blue = map(_linear, self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: "Colour") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def towards(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(round(own + (theirs - own) * share) for own, theirs in zip(self, other, strict=True)))

    @property
    def ink(self) -> "Colour":
        """Black or white, to write on it. The better of the two never has less than 4.58."""
        return max(WHITE, BLACK, key=self.contrast)

    def readable_on(self, *grounds: "Colour") -> "Colour":
        """Itself, made just as much darker or lighter as it takes."""
        shades = (self.towards(grounds[0].ink, step / _STEPS) for step in range(_STEPS + 1))
        return next(shade for shade in shades if min(map(shade.contrast, grounds)) >= _ENOUGH_CONTRAST)


def _linear(channel: int) -> float:
    share = channel / 255
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)


WHITE, BLACK = Colour.of("#ffffff"), Colour.of("#000000")
# site.css's --paper in the light theme, and its --paper and --card in the dark.
_LIGHT_PAPER, _DARK_PAPER, _DARK_CARD = Colour.of("#f7f4f2"), Colour.of("#191617"), Colour.of("#252122")


@dataclass(frozen=True)
class Palette:
    # As it was picked.
    banner: Colour
    # Under white text.
    accent: Colour
    # For each theme, a tinted ground, and text for that ground or the page's.
    light_soft: Colour
    light_text: Colour
    dark_soft: Colour
    dark_text: Colour


def palette_of(code: str) -> Palette:
    picked = Colour.of(code or SITE_COLOUR)
    accent = picked.readable_on(WHITE)
    light_soft, dark_soft = WHITE.towards(picked, 0.1), _DARK_PAPER.towards(accent, 0.3)
    light_text, dark_text = picked.readable_on(light_soft, _LIGHT_PAPER), picked.readable_on(dark_soft, _DARK_CARD)
    return Palette(picked, accent, light_soft, light_text, dark_soft, dark_text)
