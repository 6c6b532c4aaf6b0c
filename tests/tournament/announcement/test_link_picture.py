import io

import pytest
from PIL import Image

from tests.events import ORGANISER
from tests.pictures import small_jpeg
from tournament.announcement.display import sharing
from tournament.announcement.lettering import drawable, fitted
from tournament.announcement.services.details import announce, set_picture

SIZES = range(104, 27, -4)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🎴髙橋①杯👩‍👩‍👧 ❤️2027", "髙橋①杯 2027"),
        ("𝐂𝐮𝐩 ｶﾞ か\u3099", "Cup ｶﾞ が"),
        ("葛\U000e0100城　Renée", "葛城 Renée"),
        ("🎴🎴", ""),
    ],
)
def test_what_the_font_cannot_draw_is_left_out(name, drawn):
    assert drawable(name) == drawn


def test_a_japanese_name_is_broken_between_phrases():
    _font, lines = fitted("みんなで遊ぶ春の萌え萌え大会", 780, 220, SIZES, 1.25)
    assert lines == ["みんなで遊ぶ春の", "萌え萌え大会"]


@pytest.mark.parametrize("name", ["萌" * 100, "W" * 100, "眼鏡っ娘、" * 20, "A long cup " * 9])
@pytest.mark.parametrize(("width", "height"), [(760, 410), (1080, 176)])
def test_the_longest_names_fit_whole(name, width, height):
    font, lines = fitted(name, width, height, SIZES, 1.25)
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")
    assert max(map(font.getlength, lines)) <= width
    assert len(lines) * font.size * 1.25 <= height


def test_it_is_drawn_once_and_again_when_what_it_shows_changes(client, event):
    first = client.get("/t/cup/card.png")
    drawings = sharing._drawn.cache_info().misses
    announce(event, ORGANISER, fee="500")
    assert client.get("/t/cup/card.png", headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert sharing._drawn.cache_info().misses == drawings

    announce(event, ORGANISER, name="🎴", colour="#0000ff")
    set_picture(event, ORGANISER, small_jpeg("black"))
    card = Image.open(io.BytesIO(client.get("/t/cup/card.png").content))
    assert (card.format, card.size) == ("PNG", (1200, 630))
    assert (card.getpixel((5, 5)), card.getpixel((5, 400))) == ((0, 0, 0), (0, 0, 255))
