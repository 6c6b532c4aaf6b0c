from datetime import time

import pytest

from tests.events import ORGANISER, write
from tests.tournament.timing.hall import HOURS, apply, cup, match_at, text, url
from tournament.services import events
from tournament.services.timing.schedule import set_hall, start_late

LENGTHS = {"minutes_1_1": 30, "minutes_1_2": 30, "minutes_1_3": 30, "minutes_2_1": 45}


@pytest.fixture
def event(desk, owner):
    event = cup(owner, tables=4, minutes_per_hand=1.5, **HOURS)
    desk.post(url("edit_timetable", event), LENGTHS | {"publish": ""})
    return event


def test_a_late_start_overruns_the_hall_until_round_3_is_dropped(event, desk, client):
    assert "14:00 Group stage · Round 3 14:30 Final 15:15 End" in text(client.get(url("timetable", event)))
    assert "after the hall closes" not in text(desk.get(url("organiser:desk", event)))

    page = text(desk.post(url("start_late", event), {"minutes": 30}, follow=True))
    assert "The timetable ends at 15:45, after the hall closes at 15:30." in page
    assert "Drop round 3" in page
    assert "The timetable would end at 15:15." in page
    assert "15:00 Final 15:45 End" in text(client.get(url("timetable", event)))

    page, _ = apply(desk, event, "Drop round 3")
    assert "after the hall closes" not in text(page)
    assert "14:00 Group stage · Round 2 14:30 Final 15:15 End" in text(client.get(url("timetable", event)))


def test_the_desk_offers_to_shift_a_timetable_that_has_not_started(event, desk, wall):
    wall.set("13:30")
    assert "Start 30 min late" in text(desk.get(url("organiser:desk", event)))


def test_slow_play_is_behind_the_timetable_and_does_not_move_it(event, desk, client, wall):
    wall.set("13:42")
    write(match_at(event, 1), "dealer", seat=0)
    assert "12 min behind" in text(desk.get(url("organiser:desk", event)))
    assert "15:15 End" in text(client.get(url("timetable", event)))


def test_a_break_has_its_own_line(event, desk, client):
    desk.post(url("edit_timetable", event), LENGTHS | {"break_1_3": 10, "publish": ""})
    assert "14:30 Break 14:40 Final 15:25 End" in text(client.get(url("timetable", event)))


def test_a_withdrawn_timetable_leaves_the_starting_time(event, desk, client):
    desk.post(url("withdraw_timetable", event))
    assert "13:00 JST No timetable has been published." in text(client.get(url("timetable", event)))


def test_a_round_without_a_length_is_refused_and_the_rest_is_kept(event, desk):
    page = desk.post(url("edit_timetable", event), LENGTHS | {"minutes_1_2": "0", "minutes_2_1": "77", "publish": ""})
    assert "Enter 1 or more" in text(page)
    assert 'value="77"' in page.content.decode()


def test_correcting_the_zone_keeps_the_halls_own_times(event, client):
    events.update_event(event, ORGANISER, time_zone="America/Los_Angeles")
    assert "13:00 PST" in text(client.get(url("timetable", event)))


def test_a_new_starting_time_is_not_late(event, client):
    start_late(event, ORGANISER, 30)
    set_hall(event, ORGANISER, starts=time(13), tables=3)
    assert "13:30 JST" in text(client.get(url("timetable", event)))
    set_hall(event, ORGANISER, starts=time(13, 15))
    assert "13:15 JST" in text(client.get(url("timetable", event)))
