"""The organiser's words and photos."""

import pytest
from django.test import Client

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, REPLAY, make_event, match_of, play
from tests.events import write as enter
from tests.forms import send
from tests.pictures import kept, small_jpeg, upload
from tests.tournament.report.pages import EDITOR, report, save, words, write
from tournament.models import Commentary, Picture
from tournament.pictures import limits
from tournament.report import services
from tournament.services import stages

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup(owner):
    return make_event("ABCD", KNOCKOUT, owner=owner, slug="cup")


def add_photos(event, spot, *colours):
    edit = services.Edit(new_photos=[small_jpeg(colour) for colour in colours])
    return services.edit_commentary(event, ORGANISER, spot, "", edit)


def test_commentary_appears_in_the_readers_language_and_goes_when_emptied(cup, desk, client):
    write(desk, "closing", text="**「感謝」**です", english="Thanks")
    assert "<strong>「感謝」</strong>です" in client.get("/t/cup/report/", headers={"Accept-Language": "ja"}).text
    assert report(client).endswith("Afterword Thanks")
    write(desk, "closing", text="", english="")
    assert ("Afterword" in report(client), Commentary.objects.count()) == (False, 0)


def test_a_match_is_found_by_a_players_name_and_written_about(cup, desk, client):
    play(cup, A=5, D=1)
    found = desk.get(f"{EDITOR}matches/?name=d").text
    assert (f"{EDITOR}match-1-1-1-4/" in found, f"{EDITOR}match-1-1-2-3/" in found) == (True, False)
    write(desk, "match-1-1-1-4", text="Swift")
    assert "Semi-final · A – D A beat D 5–1." in report(client)
    assert "Swift" in report(client).partition("A beat D 5–1.")[2]


def test_a_stale_page_shows_both_texts_and_then_saves(cup, desk):
    stale = desk.get(f"{EDITOR}opening/")
    write(desk, "opening", text="Theirs\r\nhere")
    clash = save(desk, stale, text="Mine", english="Untouched by them")
    assert (clash.status_code, "Theirs\nhere</div>" in clash.text, "Mine</textarea>" in clash.text) == (409, True, True)
    assert list(cup.commentaries.values_list("text", "english")) == [("Theirs\nhere", "Untouched by them")]
    save(desk, clash, text="Both")
    assert cup.commentaries.get().text == "Both"


def test_a_stale_page_undoes_nothing_that_it_did_not_touch(cup, desk):
    add_photos(cup, "opening", "red", "blue")
    red, blue = cup.pictures.order_by("pk").values_list("key", flat=True)
    stale = desk.get(f"{EDITOR}opening/")
    write(desk, "opening", text="Theirs", **{f"caption_{red}": "Red"})
    save(desk, stale, up=blue, **{f"caption_{blue}": "Blue"})
    commentary = cup.commentaries.get()
    assert (commentary.text, [photo.caption for photo in commentary.photos.all()]) == ("Theirs", ["Blue", "Red"])


def test_a_text_past_the_limit_comes_back_whole(cup, desk):
    page = write(desk, "opening", text="あ" * 4001)
    assert ("at most 4000 characters" in page.text, "あ" * 4001 in page.text) == (True, True)
    assert Commentary.objects.count() == 0


def test_a_bad_file_costs_neither_the_text_nor_the_other_photos_and_a_second_tap_adds_nothing(cup, desk):
    page = desk.get(f"{EDITOR}opening/")
    answer = save(desk, page, text="Kept", photos=[upload(b"\0\0\0\0ftypheic", "a.heic"), upload()])
    assert "“a.heic”: HEIC" in answer.text
    assert save(desk, page, text="Kept", photos=[upload()]).status_code == 200
    assert (cup.commentaries.get().text, Picture.objects.count()) == ("Kept", 1)


def test_a_full_event_says_so_and_a_removed_photo_makes_room(cup, desk, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_IN_AN_EVENT", len(small_jpeg().content) * 3 // 2)
    assert add_photos(cup, "opening", "red", "green", "blue").refusals[0].startswith("Photos not added: 2. An event")
    write(desk, "opening", **{f"remove_{cup.pictures.get().key}": "on"})
    assert (Picture.objects.count(), add_photos(cup, "road", "blue").refusals) == (0, [])


def test_commentary_stays_with_its_players_through_a_new_draw(owner, desk, client):
    event = make_event("ABCDEF", LEAGUE, owner=owner, slug="cup")
    write(desk, "match-1-0-1-2", text="Rivals")
    before = match_of(event, "A", "B").pk
    stages.draw_groups(event.stages.get(), ORGANISER, "random", seed=3)
    assert match_of(event, "A", "B").pk != before
    assert ("Rivals" in report(client), "More from the day" in report(client)) == (True, False)


def test_commentary_on_a_match_that_a_correction_undoes_is_kept_and_can_be_moved(cup, desk, client):
    semi_final = play(cup, A=5, D=1)
    play(cup, B=5, C=1)
    open_page = desk.get(f"{EDITOR}match-1-2-1-2/")
    enter(semi_final, "totals", REPLAY, replaces=1, scores=[1, 5])
    assert "has since changed" in save(desk, open_page, text="What a final").text
    assert report(client).endswith("More from the day Final · A – B What a final")
    write(desk, "match-1-2-2-4", text="Already here")
    moved = send(desk, desk.get(f"{EDITOR}match-1-2-1-2/"), "move", to="match-1-2-2-4", follow=True)
    assert "More from the day" not in words(moved)
    assert list(cup.commentaries.values_list("spot", "text")) == [("match-1-2-2-4", "Already here\n\nWhat a final")]


def test_a_removed_stage_does_not_hand_its_commentary_to_the_next(owner, desk, client):
    event = make_event(8, LEAGUE | {"advance": 4}, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, slug="cup")
    write(desk, "stage-3", text="Third")
    write(desk, "stage-2", text="Second")
    stages.remove_stage(event.stages.get(number=2), ORGANISER)
    assert report(client).endswith("Finals Third More from the day League Second")


def test_the_preview_is_for_organisers_and_saves_nothing(cup, desk, client):
    assert desk.post(f"{EDITOR}preview/", {"text": "*a*"}).text == "<p><em>a</em></p>\n"
    assert client.post(f"{EDITOR}preview/", {"text": "*a*"}).status_code == 302
    assert Commentary.objects.count() == 0


def test_a_drafts_pictures_are_private(owner, desk):
    address = kept(make_event(2, owner=owner, slug="cup", is_public=False)).get_absolute_url()
    answer = desk.get(address)
    assert (answer.content, answer["Cache-Control"]) == (small_jpeg().content, "private, no-store")
    assert Client().get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 404
    make_event(2, slug="open")
    assert Client().get(address.replace("/cup/", "/open/")).status_code == 404
