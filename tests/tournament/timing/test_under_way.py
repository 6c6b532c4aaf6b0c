"""The forecast, the desk and the breaks agree on which matches are being played."""

import re
from datetime import time

import pytest

from tests.events import ORGANISER, make_event, match_of, write
from tests.tournament.timing.hall import HOURS, advice, at, button, cup, finish, match_at, seating, text, url
from tournament.models import Match
from tournament.services import departures, players
from tournament.services.players import Entrant
from tournament.services.timing import clock, tables
from tournament.services.timing.schedule import set_hall, set_periods


def desk_text(desk, event):
    return text(desk.get(url("organiser:desk", event)))


def cuts(event):
    return [cut.text for cut in advice(event).cuts]


def test_a_match_that_waits_for_an_absent_player_is_still_all_to_play(owner, wall):
    event = cup(owner, tables=4, **HOURS)
    wall.set("13:01")
    tables.mark_away(event.players.get(name="P1"), ORGANISER, at("13:30"))
    wall.set("13:25")
    finish(event, 2, 3, 4)
    wall.set("13:29")
    waiting = advice(event).finish
    wall.set("13:30")
    tables.welcome_back(event)
    back = advice(event).finish
    assert (waiting.percent, waiting.median_at) == (back.percent, back.median_at)
    assert back.percent == pytest.approx(20, abs=3)


def test_a_round_on_paper_counts_as_being_played_before_any_entry(owner, wall, desk):
    event = cup(owner, rules={"dealer_turn": "hand"}, tables=4, **HOURS)
    planned = advice(event).finish.median_at
    wall.set("13:10")
    assert advice(event).finish.median_at == planned
    assert "Called · 10 min in" in desk_text(desk, event)


def test_groups_are_not_offered_again_once_the_event_has_started(wall):
    event = cup(players=12, tables=6, **HOURS | {"closes": time(16)})
    assert "groups" in [cut.fix.kind for cut in advice(event).cuts]
    wall.set("13:01")
    assert "groups" not in [cut.fix.kind for cut in advice(event).cuts]


def test_a_cleared_clock_leaves_its_matches_on_the_desk(owner, wall, desk):
    event = cup(owner, **HOURS)
    wall.set("13:10")
    clock.start(event, ORGANISER, 20)
    clock.clear(event, ORGANISER)
    page = desk.get(url("organiser:desk", event))
    assert [str(spot.shown.match) for spot in page.context["floor"].spots] == [
        "P1 – P4",
        "P5 – P8",
        "P2 – P3",
        "P6 – P7",
    ]
    assert "min late" not in text(page)


@pytest.fixture
def in_a_break(owner, wall):
    """Short of time, with a break from 13:30 to 13:50."""
    event = cup(owner, tables=4, **HOURS | {"closes": time(15)})
    set_periods(event, ORGANISER, {(1, 1): (30, 20), (1, 2): (30, 0), (1, 3): (30, 0), (2, 1): (45, 0)})
    wall.set("13:30")
    finish(event, 1, 2, 3, 4)
    wall.set("13:35")
    return event


def withdraw_a_player(event):
    departures.withdraw(event.players.get(name="P8"), ORGANISER)


def enter_a_walkover_for_round_3(event):
    write(match_of(event, "P1", "P8"), "forfeit", absent=[1])


@pytest.mark.parametrize("act", [withdraw_a_player, enter_a_walkover_for_round_3])
def test_what_is_not_play_leaves_the_break_and_the_cuts_standing(in_a_break, desk, act):
    act(in_a_break)
    assert "Break until 13:50." in desk_text(desk, in_a_break)
    assert "Drop rounds 2 to 3" in cuts(in_a_break)
    assert match_at(in_a_break, 3).sitting.called_at == at("13:50")


def test_a_walkover_that_ends_the_round_starts_the_break(owner, wall, desk):
    event = cup(owner, tables=4, **HOURS)
    set_periods(event, ORGANISER, {(1, 1): (None, 20)})
    wall.set("13:20")
    finish(event, 1, 3, 4)
    wall.set("13:30")
    withdraw_a_player(event)
    assert "Break until 13:50." in desk_text(desk, event)


@pytest.mark.parametrize(
    "resume",
    [lambda event: clock.start(event, ORGANISER, 20), lambda event: write(match_at(event, 1), "dealer", seat=0)],
)
def test_play_or_the_clock_ends_a_break_early_for_every_table(in_a_break, desk, resume):
    resume(in_a_break)
    assert "Break until" not in desk_text(desk, in_a_break)
    assert match_at(in_a_break, 4).sitting.called_at == at("13:35")


@pytest.mark.parametrize(("minutes", "called_at"), [(30, "14:00"), (0, "13:35")])
def test_the_calls_follow_a_break_that_is_changed(in_a_break, minutes, called_at):
    set_periods(in_a_break, ORGANISER, {(1, 1): (30, minutes)})
    assert match_at(in_a_break, 1).sitting.called_at == at(called_at)


def test_the_public_timetable_marks_the_break_and_not_the_next_round(in_a_break, client):
    page = client.get(url("timetable", in_a_break))
    [current] = re.findall(r'<tr aria-current="true".*?</tr>', page.content.decode(), re.DOTALL)
    assert "Break until 13:50." in current
    assert "After the break" in text(page)


def test_a_player_who_has_left_is_neither_away_nor_can_be_marked_so(in_a_break, desk):
    player = in_a_break.players.get(name="P8")
    tables.mark_away(player, ORGANISER, at("14:30"))
    withdraw_a_player(in_a_break)
    assert "is away" not in desk_text(desk, in_a_break)
    assert "P8" not in text(desk.get(url("away", in_a_break)))


def test_a_walkover_entered_ahead_for_one_seat_of_three_takes_nobody_from_their_table():
    event = make_event(6, {"format": "tables", "seats": 3, "rounds": 2}, game="ikki")
    set_hall(event, ORGANISER, tables=2)
    before = seating(event)
    write(Match.objects.filter(round=2).first(), "forfeit", absent=[0])
    assert seating(event) == before


def test_a_move_names_the_called_match_that_it_would_displace_and_waits_for_a_tick(owner, wall, desk):
    event = cup(owner, tables=2, **HOURS)
    wall.set("13:10")
    data = {"match": match_of(event, "P6", "P7").pk, "table": 2}
    assert "a match that may be in play: P5 – P8 (Group A · Round 1)" in text(desk.post(url("move", event), data))
    desk.post(url("move", event), data | {"displace": match_at(event, 1).pk})
    assert seating(event) == {1: "P1 P4", 2: "P5 P8"}
    desk.post(url("move", event), data | {"displace": match_at(event, 2).pk})
    assert seating(event) == {1: "P1 P4", 2: "P6 P7"}


def test_before_the_start_a_move_asks_nothing(owner, desk):
    event = cup(owner, tables=2, **HOURS)
    desk.post(url("move", event), {"match": match_of(event, "P6", "P7").pk, "table": 2})
    assert seating(event) == {1: "P1 P4", 2: "P6 P7"}


def test_going_back_to_whole_rounds_spares_a_match_whose_players_have_sat_down(wall):
    event = cup(tables=4, is_rolling=True, **HOURS)
    wall.set("13:20")
    finish(event, 1, 2)
    wall.set("13:30")
    set_hall(event, ORGANISER, is_rolling=False)
    assert seating(event) == {1: "P5 P1", 2: "P8 P4", 3: "P2 P3", 4: "P6 P7"}


def test_a_late_entrant_moves_no_match_that_is_at_its_table(wall):
    event = make_event(6)
    set_hall(event, ORGANISER, tables=3, **HOURS)
    wall.set("13:20")
    finish(event, 1, 2, 3)
    called = {match.pk: match.round for match in Match.objects.filter(sitting__table__isnull=False)}
    players.add_players(event, ORGANISER, [Entrant("Late")])
    assert list(Match.objects.filter(pk__in=called).values_list("round", flat=True)) == [2, 2, 2]


@pytest.mark.parametrize("page", ["planner", "organiser:desk"])
@pytest.mark.parametrize(("answer", "round_2"), [("keep", "ready"), ("replay", "cancelled")])
def test_dropping_a_round_that_is_at_its_tables_names_its_matches_first(owner, wall, desk, page, answer, round_2):
    def statuses():
        return set(Match.objects.filter(group__stage__number=1, round__gt=1).values_list("round", "status"))

    event = cup(owner, tables=4, **HOURS | {"closes": time(14, 40)})
    wall.set("13:30")
    finish(event, 1, 2, 3, 4)
    shown = desk.get(url(page, event))
    address, fields = button(shown, url("apply_fix", event), beside="Drop rounds 2 to 3")
    asked = desk.post(address, fields)
    assert "Play has already begun in: Group A · Round 2: P5 – P1" in text(asked)
    assert statuses() == {(2, "ready"), (3, "ready")}
    done = desk.post(address, button(asked, address)[1] | {"downstream": answer})
    assert done.url == url(page, event)
    assert statuses() == {(2, round_2), (3, "cancelled")}
