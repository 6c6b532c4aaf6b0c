from datetime import time, timedelta

import pytest

from tests.events import ORGANISER, match_of, write
from tests.tournament.timing.hall import HOURS, advice, apply, at, cup, finish, match_at, text, url
from tournament.models import Match
from tournament.services.timing import tables

FIXED = {"dealer_turn": "hand"}


def play_hands(wall, event, hands, minutes_each, tables=(1, 2, 3, 4)):
    """The dealer wins them all, so that no match ends."""
    matches = [match_at(event, table) for table in tables]
    for match in matches:
        write(match, "dealer", seat=0)
    for _ in range(hands):
        wall.now += timedelta(minutes=minutes_each)
        for match in matches:
            write(match, "points", winner=0, points=1)


@pytest.fixture
def event(owner, wall):
    event = cup(owner, tables=4, **HOURS | {"closes": time(16, 15)})
    wall.set("13:00")
    return event


def test_slow_hands_put_the_finish_in_doubt_and_cuts_are_offered(event, wall, desk):
    assert "in doubt" not in text(desk.get(url("organiser:desk", event)))
    play_hands(wall, event, 3, minutes_each=6)
    page = text(desk.get(url("organiser:desk", event)))
    assert "Today's pace is 5.0 min a hand (hands timed: 12)." in page
    assert "The finish is in doubt." in page
    assert "Turns each as dealer: Group stage 2 → 1, Finals 3 → 2" in page


def test_a_cut_applies_from_the_next_whole_round(event, wall, desk):
    play_hands(wall, event, 3, minutes_each=6, tables=[1])
    apply(desk, event, "Turns each")
    turns = {
        (match.group.stage.number, match.round, match.sheet.rules["dealer_turns"]) for match in Match.objects.all()
    }
    assert turns == {(1, 1, 2), (1, 2, 1), (1, 3, 1), (2, 1, 2)}


@pytest.mark.parametrize("minutes_each", [0, 45])
def test_hands_copied_from_paper_or_left_over_lunch_teach_nothing(event, wall, minutes_each):
    play_hands(wall, event, 2, minutes_each, tables=[1])
    assert (advice(event).tempo.minutes_per_hand, advice(event).tempo.hands_timed) == (3, 0)


def test_a_correction_is_not_a_slow_hand(event, wall):
    play_hands(wall, event, 2, minutes_each=3, tables=[1])
    wall.set("13:20")
    write(match_at(event, 1), "points", replaces=3, winner=0, points=2)
    assert advice(event).tempo.minutes_per_hand == 3


def test_final_scores_alone_teach_the_pace_once_the_slowest_is_in(event, wall):
    wall.set("13:50")
    finish(event, 1, 2, 3)
    assert advice(event).tempo.hands_timed == 0
    finish(event, 4)
    assert advice(event).tempo.minutes_per_hand == pytest.approx((4 * 50 + 6 * 3) / (4 * 8.1 + 6), abs=0.01)


def test_the_forecast_counts_only_what_is_left(owner, wall):
    event = cup(owner, rules=FIXED, tables=4, **HOURS)
    planned = advice(event).finish.median_at
    assert planned == at("13:00") + timedelta(minutes=3 * (12 + 3) + 18)
    wall.set("13:00")
    play_hands(wall, event, 2, minutes_each=3)
    assert advice(event).finish.median_at == planned
    wall.set("13:07")
    assert advice(event).finish.median_at == planned


def test_an_absence_delays_the_forecast(owner):
    event = cup(owner, rules=FIXED, tables=4, **HOURS)
    planned = advice(event).finish.median_at
    tables.mark_away(event.players.first(), ORGANISER, at("13:20"))
    assert advice(event).finish.median_at == planned + timedelta(minutes=20)


def test_the_desk_shows_each_tables_hand_dealer_turn_and_time(event, wall, desk):
    play_hands(wall, event, 2, minutes_each=3, tables=[1])
    finish(event, 3)
    wall.set("13:12")
    page = text(desk.get(url("organiser:desk", event)))
    assert "P1 Dealer turn 1 of 2 2 P4 2 turns left as dealer 0 On hand 3 · 12 min in Move" in page
    assert "Table 3 Free" in page
    assert "Waiting to play P2 P3 " in page
    wall.set("13:16")
    assert "No entry for 10 min" in text(desk.get(url("organiser:desk", event)))
    wall.set("13:50")
    assert "Running long" in text(desk.get(url("organiser:desk", event)))


def test_a_finished_event_has_no_forecast(owner, desk):
    event = cup(owner, players=4, tables=2, **HOURS)
    finish(event, 1, 2)
    write(match_of(event, stage=2), "totals", scores=[1, 0])
    assert "Forecast" not in text(desk.get(url("organiser:desk", event)))
    assert "There is no match to plan for." in text(desk.get(url("planner", event)))
