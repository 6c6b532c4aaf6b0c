"""A prepared query must give what the ordinary one gives."""

from uuid import uuid4

import pytest
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import F, UUIDField
from django.utils import timezone

from scoring.models import Entry, Sheet
from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, write
from tournament.models import Match, Slot, Tournament, lookups
from tournament.models.prepared import Blank, PreparedUpdate, in_thousands, insert_each, update_each
from tournament.services import referees
from tournament.services.timing.schedule import set_hall
from tournament.sessions import SessionStore

pytestmark = pytest.mark.django_db


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def whole(match, entries):
    related = [match, match.sheet, match.group, match.group.stage, match.group.stage.tournament, match.sitting]
    seats = [row for seat in match.seats.all() for row in (seat, seat.player, seat.match)]
    return [columns(row) for row in (*related, *seats, *entries)]


def test_a_match_comes_with_the_same_rows_and_types_in_four_queries(django_assert_num_queries):
    event = make_event("AB", slug="cup")
    set_hall(event, ORGANISER, tables=1)
    write(match := match_of(event), "dealer", seat=1)
    with django_assert_num_queries(4):
        found = lookups.match_in(lookups.event_at("cup"), match.pk)
        prepared = whole(found, lookups.entries_of(found))
    ordinary = Match.objects.get()
    assert prepared == whole(ordinary, ordinary.sheet.entries.all())
    assert (len(prepared), found.names) == (13, ["A", "B"])


def test_a_value_stays_a_value_and_another_events_rows_are_not_found():
    event, other = make_event(2, slug="cup"), make_event(2, slug="other")
    assert lookups.event_at("' OR '1'='1") is None
    assert [lookups.match_in(event, key) for key in (match_of(other).pk, 10**30)] == [None, None]
    ours, revoked, theirs = (referees.issue_link(each, ORGANISER) for each in (event, event, other))
    referees.revoke_link(revoked, ORGANISER)
    assert lookups.live_links(event, [theirs.token, revoked.token, ours.token]) == [ours]


def test_an_update_changes_only_the_rows_that_its_values_name():
    event, other = make_event(2), make_event(2)
    known = Tournament.objects.filter(stamp=Blank("stamp", UUIDField))
    count = PreparedUpdate(known, revision=F("revision") + Blank("more"))
    assert [count(stamp=stamp, more=5) for stamp in (uuid4(), event.stamp)] == [0, 1]
    assert dict(Tournament.objects.values_list("pk", "revision")) == {event.pk: 6, other.pk: 1}


def test_rows_made_in_thousands_are_the_ordinary_ones(django_assert_num_queries):
    make_event("ABCD", LEAGUE | {"group_count": 2}, KNOCKOUT)
    slots = Slot.objects.order_by("pk")
    with django_assert_num_queries(1):
        quick = [(columns(slot), slot.player and columns(slot.player)) for slot in in_thousands(slots, "player")]
    assert quick == [(columns(slot), slot.player and columns(slot.player)) for slot in slots]
    assert [player and player["name"] for _slot, player in quick] == ["A", "D", "B", "C", None, None]


def test_a_shared_row_is_used_again_until_it_changes():
    event = make_event("AB")
    first = in_thousands(Slot.objects.all(), "player", is_shared=True)
    event.players.filter(name="B").update(name="Z")
    second = in_thousands(Slot.objects.all(), "player", is_shared=True)
    assert [(old is new, new.player.name) for old, new in zip(first, second, strict=True)] == [
        (True, "A"),
        (False, "Z"),
    ]


def test_a_session_that_django_stored_is_read_until_it_expires():
    stored = db.SessionStore()
    stored["referee_name"] = "あおい"
    stored.create()
    assert dict(SessionStore(stored.session_key).items()) == {"referee_name": "あおい"}
    Session.objects.update(expire_date=timezone.now())
    assert dict(SessionStore(stored.session_key).items()) == {}


def test_rows_written_in_thousands_read_back_as_they_were_given():
    make_event("ABC")
    first, second, untouched = Sheet.objects.order_by("pk")
    entries = [
        Entry(sheet=sheet, uuid=uuid4(), number=1, kind="x", data={"語": [1, None]}) for sheet in (first, second)
    ]
    insert_each(entries)
    assert [columns(each) | {"id": None} for each in Entry.objects.order_by("pk")] == list(map(columns, entries))
    first.scores, first.is_begun, second.version, second.ending = [3, 1], True, uuid4(), "not named"
    update_each([first, second], ["scores", "is_begun", "version"])
    second.ending = ""
    assert list(map(columns, Sheet.objects.order_by("pk"))) == list(map(columns, (first, second, untouched)))
