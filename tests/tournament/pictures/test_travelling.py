"""Pictures in an archive and in the static site."""

import json
from base64 import b64encode

import pytest
from PIL import Image

from tests.events import make_event
from tests.pictures import kept, phone_photo, saved, small_jpeg
from tournament.archive import limits as archive_limits
from tournament.archive.export import export_event
from tournament.archive.importing import import_event
from tournament.pictures import limits
from tournament.publishing.site import Site
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db
PLAIN = small_jpeg().content


@pytest.fixture
def event():
    event = make_event(2, slug="cup")
    shown, in_text = kept(event), kept(event, "blue")
    commentary = event.commentaries.create(spot="opening", text=f"![](picture:{in_text.key})")
    commentary.photos.create(picture=shown, caption="会場")
    return event


def test_an_imported_event_shows_its_pictures_at_its_new_address(event, client):
    copy = import_event(export_event(event), slug="copy")
    page = client.get("/t/copy/report/").text
    for picture in event.pictures.all():
        address = picture.address_in("copy")
        assert f'src="{address}" ' in page
        assert client.get(address).content == bytes(picture.jpeg)
    assert list(copy.pictures.values_list("width", "height")) == [(40, 30)] * 2


def test_the_static_site_holds_each_picture_once_for_both_languages(event):
    files = list(Site(event, "ja").files())
    name = f"pictures/{event.pictures.earliest('pk').key}.jpg"
    assert [content for each, content in files if each.endswith(name)] == [PLAIN]
    assert f'src="{name}"'.encode() in dict(files)["report.html"]
    assert f'src="../{name}"'.encode() in dict(files)["en/report.html"]


@pytest.mark.parametrize(
    "jpeg",
    [
        pytest.param(b"<script>", id="text"),
        pytest.param(phone_photo(), id="located"),
        pytest.param(PLAIN + b"<script>\xff\xd9", id="more after its end"),
        pytest.param(PLAIN[:-9], id="cut short"),
        pytest.param(saved(Image.new("L", (1601, 1))), id="too wide"),
        pytest.param(PLAIN.replace(b"\x08\x00\x1e\x00\x28", b"\x08\xff\x00\xff\x00"), id="bomb"),
        pytest.param(saved(Image.new("L", (9, 9)), progressive=True), id="progressive"),
    ],
)
def test_an_archive_with_any_other_kind_of_picture_is_refused(event, jpeg):
    archive = json.loads(export_event(event))
    archive["pictures"][1]["jpeg"] = b64encode(jpeg).decode()
    with pytest.raises(Refused, match="pictures 2, jpeg"):
        import_event(json.dumps(archive).encode(), slug="copy")


@pytest.mark.parametrize(("column", "value"), [("key", "../../index"), ("jpeg", 7), ("jpeg", "é"), ("jpeg", "A")])
def test_a_damaged_row_is_named(event, column, value):
    archive = json.loads(export_event(event))
    archive["pictures"][0][column] = value
    with pytest.raises(Refused, match=f"pictures 1, {column}"):
        import_event(json.dumps(archive).encode(), slug="copy")


def test_pictures_have_room_of_their_own_and_no_more(event, monkeypatch):
    archive, kept_bytes = export_event(event), event.pictures.bytes_kept()
    monkeypatch.setattr(archive_limits, "MOST_BYTES", len(archive) - kept_bytes)
    monkeypatch.setattr(limits, "MOST_BYTES_IN_AN_EVENT", kept_bytes)
    assert import_event(archive, slug="copy").pictures.count() == 2
    monkeypatch.setattr(limits, "MOST_BYTES_IN_AN_EVENT", kept_bytes - 1)
    with pytest.raises(Refused, match="An event can keep"):
        import_event(archive, slug="another")
