"""The home page lists every public event: live, upcoming, then past."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.events import LEAGUE, make_event, play
from tournament.models.timing import Schedule

pytestmark = pytest.mark.django_db


def sections(response):
    found = re.findall(r'<section class="event-list" id="(\w+)">(.*?)</section>', response.text, re.DOTALL)
    return [(key, re.findall(r'href="/t/([\w-]+)/', html)) for key, html in found]


def on_day(days_ahead, slug):
    Schedule.objects.create(tournament=make_event(0, slug=slug), day=timezone.localdate() + timedelta(days_ahead))


def test_each_event_is_in_one_list_and_the_soonest_comes_first(client):
    for days_ahead, slug in ((30, "later"), (2, "soon"), (-9, "never-held")):
        on_day(days_ahead, slug)
    make_event(0, slug="undated")
    make_event(0, slug="draft", is_public=False)
    play(make_event("ABC", slug="playing"), A=1, B=0)
    play(abandoned := make_event("ABC", slug="abandoned"), A=1, B=0)
    abandoned.changes.update(made_at=timezone.now() - timedelta(days=30))
    play(groups := make_event("ABCD", LEAGUE | {"group_count": 2}, slug="two-winners"), A=1, D=0)
    play(groups, B=1, C=0)
    assert sections(client.get("/")) == [
        ("live", ["playing"]),
        ("upcoming", ["soon", "later", "undated"]),
        ("past", ["two-winners", "abandoned", "never-held"]),
    ]


def test_further_events_are_on_further_pages(client, monkeypatch):
    monkeypatch.setattr("tournament.views.public.EVENTS_ON_A_PAGE", 2)
    for number in (1, 2, 3):
        on_day(-10 * number, f"cup-{number}")
    first = client.get("/")
    [further] = re.findall(r'href="([^"#]+)#past">Next<', first.text)
    assert sections(first) + sections(client.get(f"/{further}")) == [("past", ["cup-1", "cup-2"]), ("past", ["cup-3"])]
