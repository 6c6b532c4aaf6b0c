"""Buttons on a page that has been left open act on what it showed, or on nothing."""

import pytest

from tests.events import ORGANISER, write
from tests.tournament.timing.hall import HOURS, at, button, cup, finish, match_at, text, url
from tournament.display.timing import round_clock
from tournament.models.timing import Period, Schedule
from tournament.services.timing import clock
from tournament.services.timing.schedule import set_periods, start_late


@pytest.fixture
def event(owner, wall):
    event = cup(owner, tables=4, **HOURS)
    wall.set("13:10")
    return event


def on_the_desk(desk, event, name):
    return button(desk.get(url("organiser:desk", event)), url(name, event))


@pytest.mark.parametrize("name", ["pause_clock", "resume_clock", "clear_clock"])
def test_a_button_for_round_1s_clock_leaves_round_2s_alone(event, desk, name):
    def run_a_clock():
        clock.start(event, ORGANISER, 20)
        if name == "resume_clock":
            clock.pause(event, ORGANISER)

    run_a_clock()
    old = on_the_desk(desk, event, name)
    finish(event, 1, 2, 3, 4)
    run_a_clock()
    before = round_clock(event)
    assert "That button was for an earlier clock." in text(desk.post(*old, follow=True))
    assert round_clock(event) == before
    desk.post(*on_the_desk(desk, event, name))
    assert round_clock(event) != before


def test_round_1s_start_button_does_not_start_round_2s_clock(event, desk):
    old = on_the_desk(desk, event, "start_clock")
    finish(event, 1, 2, 3, 4)
    assert "The round has changed" in text(desk.post(*old, follow=True))
    assert round_clock(event) is None
    address, fields = on_the_desk(desk, event, "start_clock")
    desk.post(address, fields | {"minutes": 20})
    assert round_clock(event).ends_at == at("13:30")


def test_a_match_that_has_ended_is_not_extended(event, desk):
    match = match_at(event, 1)
    finish(event, 1)
    assert "its time cannot be extended" in text(desk.post(url("extend", event, match.pk), {"minutes": 5}, follow=True))


@pytest.mark.parametrize(
    ("meanwhile", "delay"),
    [
        (lambda event: None, 10),
        (lambda event: write(match_at(event, 1), "dealer", seat=0), 0),
        (lambda event: start_late(event, ORGANISER, 45), 45),
    ],
)
def test_the_offer_of_a_late_start_lapses_with_play_or_another_delay(event, desk, meanwhile, delay):
    old = on_the_desk(desk, event, "start_late")
    meanwhile(event)
    desk.post(*old)
    assert Schedule.objects.get().delay == delay


def test_a_timetable_that_was_changed_meanwhile_is_neither_withdrawn_nor_overwritten(event, desk):
    set_periods(event, ORGANISER, {(1, 1): (30, 0)})
    address, fields = button(desk.get(url("planner", event)), url("withdraw_timetable", event))
    set_periods(event, ORGANISER, {(1, 1): (40, 10)})
    assert "so it was not withdrawn" in text(desk.post(address, fields, follow=True))
    lengths = {"minutes_1_1": 77, "minutes_1_2": 30, "minutes_1_3": 30, "minutes_2_1": 45, "publish": ""}
    page = desk.post(url("edit_timetable", event), lengths | {"seen": fields["seen"]})
    assert "Not saved" in text(page)
    assert 'value="77"' in page.content.decode()
    assert list(Period.objects.values_list("minutes", "break_after")) == [(40, 10)]
