from datetime import date, time

import pytest

from tests.events import ORGANISER, make_event, play
from tournament.models import Match, Schedule
from tournament.services.draws import fix_draw

pytestmark = pytest.mark.django_db

# Printing sheets or pairings fixes the draw, so only the standings can be provisional on paper.
PRINTED = ["/organise/t/cup/hall/standings/"]


@pytest.fixture
def event(owner):
    return make_event("ABC", owner=owner, slug="cup")


def public_pages():
    pages = ["", "embed/", "groups/1-1/", "matches/", "players/1/", "projector/slides/"]
    return [f"/t/cup/{page}" for page in (*pages, f"matches/{Match.objects.first().pk}/")]


def provisional(client, paths):
    return [path for path in paths if 'class="provisional' in client.get(path).text]


@pytest.mark.parametrize("act", [lambda event: fix_draw(event, ORGANISER), lambda event: play(event, A=1, B=0)])
def test_pages_call_the_draw_provisional_until_it_is_fixed_or_play_begins(client, desk, event, act):
    assert provisional(client, public_pages()) == public_pages()
    assert provisional(desk, PRINTED) == PRINTED
    event.refresh_from_db()
    assert not event.has_fixed_draw()
    act(event)
    assert provisional(client, public_pages()) + provisional(desk, PRINTED) == []


def test_a_print_out_knows_that_the_starting_time_has_passed(desk, event):
    Schedule.objects.update_or_create(tournament=event, defaults={"day": date(2002, 1, 1), "starts": time(10)})
    assert provisional(desk, PRINTED) == []


def test_an_event_without_players_has_no_draw_to_speak_of(client):
    make_event(0, slug="cup")
    assert provisional(client, ["/t/cup/", "/t/cup/projector/slides/"]) == []
