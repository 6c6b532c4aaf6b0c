import json
from datetime import UTC, date, datetime, time
from pathlib import Path

import pytest
from icalendar import Calendar

from tests.events import ORGANISER, make_event, play
from tests.forms import send
from tests.pictures import upload
from tournament.announcement.services.details import announce
from tournament.archive.importing import import_event
from tournament.models import Schedule, SignUp, Tournament
from tournament.publishing.site import Site
from tournament.services import events, signup, tokens
from tournament.services.copying import copy_event
from tournament.services.timing.schedule import set_hall, set_periods, start_late

ABOUT, EDIT = "/t/cup/about/", "/organise/t/cup/announcement/"
ADDRESSES = [ABOUT, "/t/cup/card.png", "/t/cup/event.ics", "/t/cup/colour.css"]
PLAIN = "*Not* <b>bold</b>\r\n\r\n1. https://example.com"
DAY = {"day": date(2027, 3, 14), "starts": time(13), "closes": time(17)}


def calendar_entry(client):
    (entry,) = Calendar.from_ical(client.get("/t/cup/event.ics").content).walk("VEVENT")
    return entry


@pytest.fixture
def patch(client, owner, event):
    headers = {"Authorization": f"Bearer {tokens.issue(owner, 'test')}"}
    return lambda **body: client.patch("/api/v1/tournaments/cup", body, "application/json", headers=headers)


def test_every_address_answers_with_nothing_set_and_only_organisers_see_a_draft(client, desk, event):
    assert [client.get(each).status_code for each in ADDRESSES] == [200] * 4
    events.update_event(event, ORGANISER, is_public=False)
    assert [client.get(each).status_code for each in ADDRESSES] == [404] * 4
    assert all("no-store" in desk.get(each)["Cache-Control"] for each in ADDRESSES)


def test_it_leads_with_date_place_fee_places_and_one_button(client, desk, event):
    typed = {"day": "2027-03-14", "starts": "13:00", "venue": "<区民館>", "fee": "500円", "cap": "１６"}
    send(desk, desk.get(EDIT), "announcement", colour="#FFD700", description="**「眼鏡」**の会", **typed)
    signup.set_up(event, ORGANISER, is_open=True)
    client.post("/t/cup/sign-up/", {"handle": "Aoi", "token": "0" * 32})
    page = client.get(ABOUT).text.partition("<main")[2]
    lead = ["Sun 14 March 2027", ">13:00", "&lt;区民館&gt;", "500円", "15 of 16 left", "btn-primary", "<strong>「"]
    assert sorted(lead, key=page.index) == lead
    assert page.count("btn-primary") == 1
    assert "League in 4 groups" in page
    assert "--banner: #ffd700; --banner-ink: #000000" in client.get("/t/cup/colour.css").text


def test_saving_the_form_untouched_does_not_make_the_event_timed_or_give_it_a_sign_up(desk, event):
    assert send(desk, desk.get(EDIT), "announcement", colour="#b8305f").status_code == 302
    event.refresh_from_db()
    assert (Schedule.objects.count(), SignUp.objects.count(), event.colour) == (0, 0, "")


def test_a_stale_page_does_not_undo_a_date_set_on_the_planner(desk, event):
    page = desk.get(EDIT)
    set_hall(event, ORGANISER, **DAY)
    assert "Meanwhile this has been changed" in send(desk, page, "announcement", venue="Hall").text
    assert Schedule.objects.get().day == DAY["day"]


@pytest.mark.parametrize("address", ["javascript:alert(1)", "ftp://example.com/form"])
def test_the_button_can_only_lead_to_a_web_page(desk, event, address):
    assert "Enter a valid URL" in desk.post(EDIT, {"outside_form": address}).text


def test_a_stored_description_stays_plain_until_it_is_rewritten(client, desk, owner):
    event = make_event(2, owner=owner, slug="cup", description=PLAIN)
    as_before = "<p>*Not* &lt;b&gt;bold&lt;/b&gt;</p>\n\n<p>1. https://example.com</p>"
    desk.post(EDIT, {"description": PLAIN, "venue": "Hall"})
    assert as_before in desk.post(f"{EDIT}preview/", {"description": PLAIN}).text
    assert "<em>Now</em> &lt;b&gt;" in desk.post(f"{EDIT}preview/", {"description": "*Now* <b>"}).text
    assert all(as_before in client.get(each).text for each in (ABOUT, "/t/cup/"))
    events.update_event(event, ORGANISER, description="*Now*")
    assert all("<em>Now</em>" in client.get(each).text for each in (ABOUT, "/t/cup/"))


def test_a_description_from_a_released_archive_stays_plain(client, db):
    archive = json.loads(min((Path(__file__).parents[1] / "archive/frozen").glob("*.json")).read_bytes())
    archive["event"] |= {"description": "*Not* bold", "is_public": True}
    import_event(json.dumps(archive).encode(), slug="cup")
    assert "<p>*Not* bold</p>" in client.get(ABOUT).text


def test_the_date_is_the_timetables_whichever_way_it_is_set(client, event, patch):
    signup.set_up(event, ORGANISER, cap=8)
    set_hall(event, ORGANISER, **DAY)
    set_periods(event, ORGANISER, {(1, 1): (30, 0)})
    assert patch(starts_at="2027-03-20T01:00:00Z").json()["starts_at"] == "2027-03-20T10:00:00+09:00"
    assert all(each in client.get(ABOUT).text for each in ("Sat 20 March 2027", "March 20, 2027", "10:10"))
    set_hall(event, ORGANISER, day=date(2027, 4, 1))
    start_late(event, ORGANISER, 20)
    assert client.get("/api/v1/tournaments/cup").json()["starts_at"] == "2027-04-01T10:00:00+09:00"
    assert "The hall closes at 17:00" in patch(starts_at="2027-04-01T18:00").json()["detail"]


def test_the_calendar_file_holds_the_event_and_text_stays_text(client, event):
    name = "萌え, 杯; " + "長い名前" * 20
    announce(event, ORGANISER, name=name, venue="区民館", description="**A**\nEND:VEVENT", **DAY)
    entry = calendar_entry(client)
    assert (entry["SUMMARY"], entry["LOCATION"], entry["DESCRIPTION"]) == (name, "区民館", "A\nEND:VEVENT")
    assert (entry.start, entry.end) == (datetime(2027, 3, 14, 4, tzinfo=UTC), datetime(2027, 3, 14, 8, tzinfo=UTC))
    announce(event, ORGANISER, starts=None, closes=None)
    later = calendar_entry(client)
    assert (later.start, later.end, later["UID"]) == (date(2027, 3, 14), date(2027, 3, 15), entry["UID"])
    assert later["SEQUENCE"] > entry["SEQUENCE"]


def test_patch_changes_only_what_it_names(client, event, patch):
    patch(name="春の杯", venue="Hall", fee=500, contact="@moe", description="*Hi*", starts_at="2027-03-14")
    changed = patch(venue=None).json()
    keys = ("name", "venue", "fee", "contact", "description", "starts_at")
    assert [changed[key] for key in keys] == ["春の杯", "", "500", "@moe", "*Hi*", "2027-03-14"]
    assert "<em>Hi</em>" in client.get(ABOUT).text
    assert client.patch("/api/v1/tournaments/cup", {"name": "X"}, "application/json").status_code == 401


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": None},
        {"venue": "x" * 201},
        {"fee": "two\nlines"},
        {"description": "x" * 2001},
        {"starts_at": "next Sunday"},
        {"starts_at": "0001-01-01T00:00+14:00"},
        {"starts_at": 1800000000},
        {"slug": "other"},
    ],
)
def test_patch_names_what_is_wrong_and_changes_nothing(event, patch, wrong):
    answer = patch(contact="@moe", **wrong)
    event.refresh_from_db()
    assert (answer.status_code, event.contact) == (422, "")
    assert next(iter(wrong)) in answer.json()["detail"]


def test_once_play_has_begun_the_button_leads_to_the_standings(client, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    announce(event, ORGANISER, cap=8, outside_form="https://forms.example/cup")
    play(event, A=1, B=0)
    page = client.get(ABOUT).text
    assert "See the draw and standings" in page
    assert "forms.example" not in page
    assert "5 of 8 left" not in page


def test_a_picture_replaces_the_last_and_goes_with_a_copy_of_the_event(client, desk, owner, event):
    for _each in range(2):
        desk.post(f"{EDIT}picture/", {"picture": upload()})
    assert event.pictures.get().get_absolute_url() in client.get(ABOUT).text
    event.refresh_from_db()
    copied = copy_event(event, ORGANISER, owner, "Next", [])
    desk.post(f"{EDIT}picture/", {"remove": "yes"})
    assert (event.pictures.count(), copied.picture) == (0, copied.pictures.get())


def test_weeks_ahead_the_static_site_opens_on_the_announcement_with_its_outside_form(event):
    addresses = {"outside_form": "https://forms.example/cup?a=1&b=2", "site_address": "https://moe.example/cup/"}
    announce(event, ORGANISER, colour="#ffd700", cap=16, **addresses, **DAY)
    files = dict(Site(event, "en").files())
    assert {"card.png", "event.ics", "colour.css", "standings.html", "ja/index.html"} <= files.keys()
    assert files["index.html"] == files["about.html"]
    page = files["index.html"].decode()
    assert 'href="https://forms.example/cup?a=1&amp;b=2">Sign up' in page
    assert '"og:image" content="https://moe.example/cup/card.png"' in page
    assert "16 people" in page
    announce(event, ORGANISER, site_address="")
    assert b'"og:image" content="../card.png"' in dict(Site(event, "en").files())["ja/about.html"]


def test_an_event_with_no_day_is_pencilled_in_on_the_day_that_it_was_made(client, event):
    Tournament.objects.update(created_at=datetime(2027, 1, 1, 20, tzinfo=UTC))
    entry = calendar_entry(client)
    assert (entry.start, entry.end, entry["STATUS"]) == (date(2027, 1, 2), date(2027, 1, 3), "TENTATIVE")
    announce(event, ORGANISER, day=DAY["day"])
    entry = calendar_entry(client)
    assert (entry.start, entry.get("STATUS")) == (DAY["day"], None)


@pytest.mark.parametrize("known", ["PUBLIC_URL", "LAN_URL", "LOCAL_URL"])
def test_a_shared_links_picture_has_a_whole_address_wherever_the_site_knows_its_own(client, settings, asked, known):
    setattr(settings, known, "http://cup.example")
    whole = '"og:image" content="http://cup.example/t/cup/card.png"'
    assert all(whole in client.get(each).text for each in (ABOUT, "/t/cup/", "/t/cup/sign-up/"))
    # A hall's address is of no use to a static site's readers.
    files = dict(Site(asked[0].tournament, "en").files())
    assert (whole.encode() in files["about.html"], "card.png" in files) == (known == "PUBLIC_URL", True)
