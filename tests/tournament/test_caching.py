from threading import Thread
from uuid import uuid4

import pytest

from tests.events import make_event
from tournament.models import Tournament
from tournament.views import copies
from tournament.views.caching import public_page
from tournament.views.copies import Glance, copied


@pytest.mark.parametrize(("options", "status"), [({"running_scores": True}, 200), ({"running_scores": False}, 304)])
def test_a_hand_in_mid_match_changes_only_a_page_that_shows_running_scores(rf, drawn_2002, options, status):
    view = public_page(**options)(lambda event: ("public/players.html", {"players": []}))
    poll = rf.get("/", headers={"If-None-Match": view(rf.get("/"), "cup")["ETag"]})

    Tournament.objects.update(stamp=uuid4())
    assert view(poll, "cup").status_code == status

    Tournament.objects.update(stamp=uuid4(), results_stamp=uuid4())
    assert view(poll, "cup").status_code == 200


@pytest.mark.parametrize(("is_running", "status"), [(True, 200), (False, 304)])
def test_a_page_may_say_as_it_is_made_whether_it_shows_a_running_score(rf, drawn_2002, is_running, status):
    view = public_page(lambda event: ("public/players.html", {"players": [], "running_scores": is_running}))
    poll = rf.get("/", headers={"If-None-Match": view(rf.get("/"), "cup")["ETag"]})
    Tournament.objects.update(stamp=uuid4())
    assert view(poll, "cup").status_code == status


def test_every_way_of_writing_an_address_shares_one_copy(client, drawn_2002, django_assert_num_queries):
    padded = client.get("/t/cup/players/001/")
    with django_assert_num_queries(1):
        assert client.get("/t/cup/players/1/").content == padded.content
    assert ("/players/1/" in padded.text, "/players/001/" in padded.text) == (True, False)


class Reader:
    """Reads an event whose text is its stamp."""

    def __init__(self, rf, **options):
        self.request, self.options, self.uuid = rf.get("/"), options, make_event("AB").uuid

    def read(self, stamp, meanwhile=lambda: None):
        def make(etags):
            meanwhile()
            return etags.with_running_scores, stamp

        return copied(self.request, Glance(self.uuid, stamp, stamp, True), make, **self.options).text


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(copies, "LARGE_EVENT", 1)
    monkeypatch.setattr(copies, "LARGE_EVENT_REST_SECONDS", 600)


def test_a_lone_reader_of_a_large_event_is_never_behind(rf, db, large):
    reader = Reader(rf, exact_if_small=True)
    assert [reader.read(stamp) for stamp in "123"] == ["1", "2", "3"]


def test_a_crowd_at_a_large_event_gets_the_last_copy_while_the_next_is_made_and_that_one_rests(rf, db, large):
    reader, others = Reader(rf, exact_if_small=True), []
    reader.read("1")
    assert reader.read("2", meanwhile=lambda: others.append(reader.read("2"))) == "2"
    assert (others, reader.read("3")) == (["1"], "2")


def test_a_copy_of_a_small_event_never_rests(rf, db):
    reader, others = Reader(rf), []
    reader.read("1")
    reader.read("2", meanwhile=lambda: others.append(reader.read("2")))
    assert (others, reader.read("3")) == (["1"], "3")


def test_an_exact_reader_of_a_small_event_waits_for_the_copy_that_is_being_made(rf, db):
    reader, others = Reader(rf, exact_if_small=True), []
    reader.read("1")
    other = Thread(target=lambda: others.append(reader.read("2")))
    reader.read("2", meanwhile=lambda: (other.start(), other.join(0.1)))
    other.join()
    assert others == ["2"]
