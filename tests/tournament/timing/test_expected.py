"""Planning an event whose players have yet to sign up."""

import pytest

from tests.events import LEAGUE, ORGANISER, make_event
from tests.tournament.timing.hall import HOURS, advice, apply, cup, text, url
from tournament.forecast.outlook import schedule_of
from tournament.forecast.timetable import timetable
from tournament.outlines import OUTLINES
from tournament.services import players, signup
from tournament.services.players import Entrant
from tournament.services.timing.schedule import set_hall


def waiting_for(places, *stages, **settings):
    event = make_event(0, *stages, rules={"dealer_turns": 2}, **settings)
    set_hall(event, ORGANISER, **HOURS)
    signup.set_up(event, ORGANISER, is_open=True, cap=places)
    return event


def test_it_is_planned_as_the_draw_would_shape_it(owner, desk, wall):
    groups, final = OUTLINES["groups"].stages(0)
    event = waiting_for(16, groups, final | {"rules": {"dealer_turns": 3}}, owner=owner, outline="groups")
    assert advice(event).finish == advice(cup(players=16, groups=4, **HOURS)).finish
    assert "this assumes 16 players" in text(desk.get(url("planner", event)))
    assert not [cut for cut in advice(event).cuts if cut.fix.kind == "rounds"]
    apply(desk, event, "Turns each as dealer")
    assert advice(event).finish.percent >= 90


@pytest.mark.parametrize("places", [None, 2048])
def test_without_a_field_that_could_be_drawn_there_is_no_forecast(wall, places):
    assert advice(waiting_for(places, LEAGUE)).matches_left == 0


def test_until_the_draw_the_public_page_leads_to_the_form(client, wall):
    page = client.get(waiting_for(8, LEAGUE).get_absolute_url())
    assert "Sign up The groups will appear here after the draw." in text(page)


def test_a_timetable_published_before_the_draw_has_the_rounds_that_the_draw_makes(owner, desk, wall):
    event = waiting_for(12, *OUTLINES["swiss"].stages(0), owner=owner, outline="swiss")
    form = desk.get(url("edit_timetable", event)).context["form"]
    desk.post(url("edit_timetable", event), {each.name: each.value() or "" for each in form} | {"publish": ""})

    def times():
        return [(line.round, line.starts_at, line.ends_at) for line in timetable(schedule_of(event))]

    before = times()
    players.add_players(event, ORGANISER, [Entrant(f"P{number}") for number in range(12)])
    assert len(before) == 4 + 2
    assert times() == before


def test_without_rounds_there_is_no_timetable_to_edit(owner, desk, wall):
    page = desk.get(url("edit_timetable", waiting_for(None, LEAGUE, owner=owner)))
    assert "There are no rounds yet" in page.text
