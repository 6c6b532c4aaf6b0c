"""The limits of docs/limits.md that have no test beside their own feature."""

from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.errors import Illegal
from scoring.models import Entry
from scoring.writing import MOST_ENTRIES
from tests.events import KNOCKOUT, ORGANISER, make_event, match_of, write
from tournament.archive.limits import MOST_CONTAINERS
from tournament.archive.reading import read_archive
from tournament.middleware import LARGEST_UPLOAD
from tournament.models.events import MOST_PLAYERS
from tournament.services import players
from tournament.services.players import Entrant
from tournament.services.writing import Refused

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
UPLOAD_PAGES = [
    ("/organise/t/cup/import/players/", "file", 1_500_000, "1.5 MB"),
    ("/organise/t/cup/import/results/", "file", 1_500_000, "1.5 MB"),
    ("/organise/t/cup/equipment/", "file", 5_000_000, "5 MB"),
    ("/organise/import/", "archive", 32 * 2**20, "32 MB"),
]


@pytest.fixture
def event(owner):
    return make_event("AB", KNOCKOUT, owner=owner, slug="cup")


def file_of(size):
    return SimpleUploadedFile("large.csv", b"a" * size)


@pytest.mark.parametrize(("page", "field", "most", "stated"), UPLOAD_PAGES)
def test_each_upload_page_refuses_a_file_one_byte_past_its_limit(desk, event, page, field, most, stated):
    response = desk.post(page, {field: file_of(most + 1), "source": "file"})
    assert response.status_code == 200
    assert f"larger than {stated}" in response.text or f"too large. An archive can have {stated}" in response.text


def test_an_upload_past_every_limit_is_refused_by_its_declared_length(desk):
    response = desk.post("/organise/import/", {"archive": file_of(1)}, CONTENT_LENGTH=str(LARGEST_UPLOAD * 100))
    assert (response.status_code, "an archive of 32 MB" in response.text) == (413, True)


def test_only_an_organiser_may_send_a_file_that_would_go_to_disk(client):
    assert client.post("/account/sign-in/", {"file": file_of(3_000_000)}).status_code == 413


@pytest.mark.parametrize("body", ["a=" + "b" * 3_000_000, "a=b&" * 10_001], ids=["text", "fields"])
def test_a_form_that_is_too_long_gets_a_page_that_says_so(desk, body):
    response = desk.post("/organise/import/", body, FORM)
    assert (response.status_code, "Too large to send" in response.text) == (413, True)


def test_too_much_pasted_beside_a_file_field_gets_the_same_page(desk, event):
    assert desk.post("/organise/t/cup/import/players/", {"pasted": "a" * 3_000_000}).status_code == 413


@pytest.mark.parametrize(
    ("names", "cause"), [([f"P{n}" for n in range(MOST_PLAYERS - 1)], "2,?048"), (["名" * 61], "too long")]
)
def test_one_player_too_many_or_too_long_a_name_adds_nobody(event, names, cause):
    with pytest.raises(Refused, match=cause):
        players.add_players(event, ORGANISER, [Entrant(name) for name in names])
    assert event.players.count() == 2


def test_an_archive_of_too_many_objects_is_refused_before_it_is_parsed():
    with pytest.raises(Refused, match="500000 lists and objects"):
        read_archive(b"[" + b"{}," * MOST_CONTAINERS)


def test_a_league_of_too_many_matches_is_refused():
    with pytest.raises(Refused, match=r"20,?000"):
        make_event(201)


def test_a_full_sheet_takes_no_more_entries(event):
    match = match_of(event, "A", "B")
    Entry.objects.bulk_create(
        Entry(sheet=match.sheet, uuid=uuid4(), number=number, kind="dealer", data={"seat": 0})
        for number in range(1, MOST_ENTRIES + 1)
    )
    with pytest.raises(Illegal, match="sheet_full"):
        write(match, "totals", scores=[1, 0])


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--players=2049", "2,?048"),
        ("--tables=1025", "1,?024"),
        ("--players=201", "20000"),
        ("--dealer-turns=51", "50"),
    ],
)
def test_the_planner_refuses_what_no_event_could_be(option, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("plan", "--players=8", "--groups=1", "--dealer-turns=2", "--minutes=60", option)
