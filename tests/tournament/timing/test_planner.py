from datetime import time

import pytest
from django.test import Client
from django.urls import reverse

from tests.events import ORGANISER, make_event
from tests.tournament.timing.hall import HOURS, advice, apply, at, cup, seating, text, url
from tournament.forecast.outlook import outlook, schedule_of
from tournament.models import Tournament
from tournament.planning.simulation import estimate
from tournament.planning.sketch import sketch
from tournament.services import events
from tournament.services.timing.schedule import set_hall

NEW = {"name": "Cup", "preset": "glasses-2002", "players": "\n".join("ABCDEFGH")}
HALL = {"day": "2027-02-27", "starts": "13:00", "closes": "15:30", "tables": "4"}
PACE = {"briefing": "0", "changeover": "3", "minutes_per_hand": "3", "is_rolling": "False"}


def test_a_new_event_with_hours_opens_on_whether_it_fits(desk):
    page = text(desk.post(reverse("organiser:new_event"), NEW | HALL, follow=True))
    assert "The finish is in doubt." in page
    assert "This assumes 3 min a hand." in page
    assert len(seating(Tournament.objects.get())) == 4


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"day": ""}, "Give the day as well."),
        ({"day": "9999-12-31"}, "Give a year from"),
        ({"starts": ""}, "Give the starting time as well."),
        ({"closes": "03:30"}, "must close after the start"),
        ({"closes": "13:00"}, "must close after the start"),
        ({"tables": "0"}, "Enter 1 or more"),
    ],
)
def test_impossible_hours_make_no_event_and_lose_nothing_typed(desk, change, error):
    page = desk.post(reverse("organiser:new_event"), NEW | HALL | change)
    assert error in text(page)
    assert "G\nH" in page.content.decode()
    assert not Tournament.objects.exists()


def test_a_hall_may_close_after_midnight(desk, owner):
    page = desk.post(url("planner", cup(owner)), HALL | PACE | {"starts": "22:00", "closes": "03:00"}, follow=True)
    assert "It fits." in text(page)
    assert "Chance to finish by 2/28 03:00" in text(page)


def test_slower_hands_lower_the_chance(desk, owner):
    event, chances = cup(owner), []
    for minutes in ("2.5", "3", "３．５"):
        desk.post(url("planner", event), HALL | PACE | {"minutes_per_hand": minutes})
        chances.append(advice(event).finish.percent)
    assert chances[0] > chances[1] > chances[2]


def test_without_hours_it_says_how_long_the_event_takes(desk, owner):
    assert "Likely length (median) 2 h " in text(desk.get(url("planner", cup(owner))))


@pytest.mark.parametrize("words", ["Turns each", "Limit each", "Draw", "Drop round", "Use", "Start each"])
def test_one_click_gives_the_chance_that_was_offered(desk, owner, words):
    event = cup(owner, players=12, **HOURS | {"closes": time(17, 35), "tables": 4})
    offered = next(cut for cut in advice(event).cuts if cut.text.startswith(words))
    page, _ = apply(desk, event, words)
    assert f"Applied: {' '.join(offered.text.split())}" in text(page)
    assert advice(event).finish.percent == pytest.approx(offered.finish.percent, abs=2)


def test_a_double_click_cuts_once(desk, owner):
    event = cup(owner, rules={"dealer_turns": 3}, **HOURS | {"closes": time(16)})
    _, data = apply(desk, event, "Turns each")
    assert "nothing was applied" in text(desk.post(url("apply_fix", event), data, follow=True))
    assert [stage.house_rules["dealer_turns"] for stage in event.stages.all()] == [2, 2]


@pytest.mark.parametrize("is_rolling", [False, True])
@pytest.mark.parametrize("first", ["league", "swiss", "knockout", "double_elimination"])
def test_the_real_matches_are_planned_as_their_sketch_is(first, is_rolling):
    event = make_event(11, {"format": first, "group_count": 2}, {"format": "knockout"}, rules={"dealer_turn": "hand"})
    set_hall(event, ORGANISER, tables=3, is_rolling=is_rolling)
    real = outlook(schedule_of(event)).programme
    sketched = type(real)(real.game, 11, real.stages, sketch(11, real.stages), real.hall, real.wait)
    assert len(real.jobs) == len(sketched.jobs)
    assert estimate(real, 500).median == estimate(sketched, 500).median


def test_tables_of_ikki_tousen_are_planned_and_called(desk, owner):
    event = make_event(9, {"format": "tables", "seats": 3, "rounds": 2}, game="ikki", owner=owner)
    set_hall(event, ORGANISER, tables=3, minutes_per_hand=4, **HOURS)
    assert advice(event).finish.p90_at == at("13:11")
    assert "Table 3" in text(desk.get(url("organiser:desk", event)))


@pytest.mark.parametrize("page", ["planner", "edit_timetable", "timetable", "organiser:desk"])
def test_an_event_with_no_players_yet_has_its_pages(desk, owner, page):
    event = make_event(0, owner=owner)
    set_hall(event, ORGANISER, tables=3, **HOURS)
    assert desk.get(url(page, event)).status_code == 200


@pytest.mark.parametrize(
    "page", ["planner", "apply_fix", "edit_timetable", "move", "away", "start_clock", "pause_clock"]
)
def test_an_outsider_finds_nothing(django_user_model, page):
    outsider = Client()
    outsider.force_login(django_user_model.objects.create_user("outsider"))
    assert outsider.post(url(page, cup(tables=4))).status_code == 404


def test_a_drafts_timetable_is_private(client):
    event = cup(**HOURS)
    events.update_event(event, ORGANISER, is_public=False)
    assert client.get(url("timetable", event)).status_code == 404


@pytest.mark.parametrize(("size", "is_warned"), [(6, True), (8, False)])
def test_dropping_a_round_in_which_somebody_rests_comes_with_a_warning(wall, size, is_warned):
    event = cup(players=size, **HOURS | {"closes": time(15, 10)})
    (dropped,) = [cut.text for cut in advice(event).cuts if cut.fix.kind == "rounds"]
    assert ("fewer matches" in dropped) == is_warned


@pytest.mark.parametrize(
    ("key", "name"), [("Asia/Tokyo", "Japan time"), ("America/New_York", "New York time"), ("UTC", "UTC")]
)
def test_the_time_zone_is_named_as_people_say_it(desk, owner, key, name):
    make_event(2, owner=owner, slug="cup", time_zone=key)
    assert f">{name}</a>" in desk.get(reverse("timing:planner", args=["cup"])).text
