from itertools import product

import pytest

from tournament.announcement.colours import BLACK, WHITE, Colour, palette_of


def test_contrast_is_the_ratio_that_wcag_defines():
    assert WHITE.contrast(BLACK) == pytest.approx(21)
    assert round(Colour.of("#767676").contrast(WHITE), 2) == 4.54


def test_text_is_readable_whichever_colour_is_picked():
    paper, dark_paper, dark_card = map(Colour.of, ("#f7f4f2", "#191617", "#252122"))
    for picked in product((0, 60, 117, 180, 255), repeat=3):
        shades = palette_of(str(Colour(*picked)))
        pairs = [(shades.banner.ink, shades.banner), (WHITE, shades.accent)]
        pairs += [(shades.light_text, ground) for ground in (WHITE, paper, shades.light_soft)]
        pairs += [(shades.dark_text, ground) for ground in (dark_paper, dark_card, shades.dark_soft)]
        assert min(text.contrast(ground) for text, ground in pairs) >= 4.5, picked


def test_a_colour_that_is_dark_enough_is_used_as_it_was_picked():
    assert str(palette_of("#1a4d8f").accent) == "#1a4d8f"
