"""Whatever names a match by its number leads to that one match."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event
from tournament.models import Match
from tournament.services import stages

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("page", "args"), [("hall:sheets", [1, 1]), ("hall:pairings", [1, 1]), ("public:matches", [])])
def test_matches_that_an_earlier_release_numbered_alike_are_told_apart_by_their_group(desk, owner, page, args):
    event = make_event(4, LEAGUE | {"group_count": 2}, KNOCKOUT, owner=owner)
    Match.objects.of(event).update(number=1)
    text = " ".join(strip_tags(desk.get(reverse(page, args=[event.slug, *args])).text).split())
    assert all(f"#1 {group} · Round 1" in text for group in event.stages.first().groups.all())


@pytest.mark.parametrize("bracket", [KNOCKOUT, KNOCKOUT | {"places": 8}, {"format": "double_elimination"}])
def test_a_bracket_shows_every_match_that_an_empty_seat_names(client, bracket):
    event = make_event(8, LEAGUE | {"advance": 2}, KNOCKOUT)
    consolation = stages.add_consolation(event.stages.first(), ORGANISER, **bracket)
    page = client.get(reverse("public:group", args=[event.slug, consolation.number, 1])).text
    # A phone leaves out the items of the class "bye".
    shown = re.findall(r'<li>\s*<a class="match.*?match-number">#(\d+)', page, re.DOTALL)
    named = re.findall(r"(?:Winner|Loser) of match (\d+)", page)
    assert named
    assert set(named) <= set(shown)
