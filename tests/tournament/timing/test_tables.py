import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import ORGANISER, make_event, match_of, write
from tests.tournament.timing.hall import at, cup, finish, match_at, seating, text, url
from tournament.models import Match
from tournament.models.timing import Schedule, Sitting
from tournament.services import swiss
from tournament.services.timing import tables
from tournament.services.timing.calling import call_matches
from tournament.services.timing.schedule import set_hall, set_periods
from tournament.services.writing import Refused

ROUND_1 = {1: "P1 P4", 2: "P5 P8", 3: "P2 P3", 4: "P6 P7"}


def test_a_free_table_goes_to_the_next_match_of_the_round():
    event = cup(tables=3)
    finish(event, 2)
    assert seating(event) == {1: "P1 P4", 2: "P6 P7", 3: "P2 P3"}


def test_a_round_waits_for_its_slowest_match():
    event = cup(tables=4)
    finish(event, 1, 2, 3)
    assert seating(event) == {4: "P6 P7"}
    finish(event, 4)
    assert [match_at(event, table).round for table in ROUND_1] == [2] * 4


def test_a_rolling_event_calls_a_match_once_its_players_are_free():
    event = cup(tables=4, is_rolling=True)
    finish(event, 1)
    assert 1 not in seating(event)
    finish(event, 2)
    assert seating(event) == ROUND_1 | {1: "P5 P1", 2: "P8 P4"}


def test_going_back_to_whole_rounds_withdraws_the_calls_that_ran_ahead():
    event = cup(tables=4, is_rolling=True)
    finish(event, 1, 2)
    set_hall(event, ORGANISER, is_rolling=False)
    assert seating(event) == {3: "P2 P3", 4: "P6 P7"}


def test_a_break_holds_a_rolling_event_and_runs_from_the_last_result(wall, desk, owner):
    event = cup(owner, tables=4, is_rolling=True)
    set_periods(event, ORGANISER, {(1, 1): (None, 15)})
    finish(event, 1, 2, 3)
    assert seating(event) == {4: "P6 P7"}
    wall.set("13:30")
    finish(event, 4)
    assert match_at(event, 1).sitting.called_at == at("13:45")
    assert "Break until 13:45." in text(desk.get(url("organiser:desk", event)))


def test_a_swiss_round_is_called_when_it_is_published():
    event = make_event(4, {"format": "swiss", "rounds": 2})
    set_hall(event, ORGANISER, tables=2)
    finish(event, 1, 2)
    swiss.pair_round(event.stages.get(), ORGANISER, publish=False)
    assert seating(event) == {}
    swiss.publish_round(event.stages.get(), ORGANISER)
    assert len(seating(event)) == 2


def test_a_match_begun_out_of_turn_takes_its_players_from_their_calls():
    event = cup(tables=4)
    write(match_of(event, "P1", "P8"), "dealer", seat=0)
    assert seating(event) == {1: "P1 P8", 3: "P2 P3", 4: "P6 P7"}


def test_a_reopened_match_does_not_share_its_old_table():
    event = cup(tables=1)
    write(first := match_at(event, 1), "dealer", seat=0)
    finish(event, 1)
    write(first, "undo")
    assert seating(event) == {1: "P5 P8"}
    finish(event, 1)
    assert seating(event) == {1: "P1 P4"}


def test_fewer_tables_send_a_match_back_to_the_queue():
    event = cup(tables=4)
    write(match_at(event, 1), "dealer", seat=0)
    set_hall(event, ORGANISER, tables=2)
    assert seating(event) == {1: "P1 P4", 2: "P5 P8"}
    set_hall(event, ORGANISER, tables=None)
    assert seating(event) == {}


def test_moving_to_a_taken_table_swaps_the_matches(desk, owner):
    event = cup(owner, tables=4)
    desk.post(url("move", event), {"match": match_at(event, 1).pk, "table": "３"})
    assert seating(event) == ROUND_1 | {1: "P2 P3", 3: "P1 P4"}


def test_a_match_can_jump_the_queue_but_not_interrupt_play():
    event = cup(tables=2)
    write(match_at(event, 1), "dealer", seat=0)
    with pytest.raises(Refused, match="being played at table 1"):
        tables.move(match_of(event, "P6", "P7"), ORGANISER, 1)
    with pytest.raises(Refused, match="P1 is in the middle"):
        tables.move(match_of(event, "P1", "P8"), ORGANISER, 2)
    tables.move(match_of(event, "P6", "P7"), ORGANISER, 2)
    assert seating(event) == {1: "P1 P4", 2: "P6 P7"}


def test_an_away_players_match_waits_and_is_called_when_they_are_due_back(wall, desk, owner):
    event = cup(owner, tables=4)
    wall.set("13:00")
    desk.post(url("away", event), {"player": event.players.get(name="P4").pk, "until": "13:20"})
    assert "P4 is away until 13:20." in text(desk.get(url("organiser:desk", event)))
    assert 1 not in seating(event)
    wall.set("13:20")
    assert "is away" not in text(desk.get(url("organiser:desk", event)))
    assert seating(event) == ROUND_1


def test_a_player_can_come_back_early(desk, owner):
    event = cup(owner, tables=4)
    tables.mark_away(event.players.get(number=1), ORGANISER, at("13:00"))
    desk.post(url("back", event, 1))
    assert seating(event) == ROUND_1


def test_a_time_that_has_passed_is_refused(wall, desk, owner):
    event = cup(owner, tables=4)
    wall.set("13:00")
    page = desk.post(url("away", event), {"player": event.players.first().pk, "until": "12:50"})
    assert "It is 13:00 now." in text(page)


def test_a_cached_page_shows_a_call_that_another_groups_result_caused(client):
    event = cup(players=4, tables=1)
    finish(event, 1)
    before = text(client.get(event.get_absolute_url()))
    finish(event, 1)
    assert "Table 1" not in before
    assert "Table 1" in text(client.get(event.get_absolute_url()))


def queries_to_finish_a_match(event):
    match = match_of(event, "P1", stage=1) if not seating(event) else match_at(event, 1)
    with CaptureQueriesContext(connection) as queries:
        write(match, "totals", scores=[1, 0])
    return [query["sql"] for query in queries]


@pytest.mark.parametrize(("players", "tables"), [(8, 3), (64, 20), (1024, 300)])
@pytest.mark.parametrize(("is_rolling", "budget"), [(False, 5), (True, 6)])
def test_a_freed_table_is_filled_in_a_fixed_number_of_queries(
    django_assert_num_queries, players, tables, is_rolling, budget
):
    event = cup(players=players, groups=players // 4, tables=tables, is_rolling=is_rolling)
    over = Match.objects.get(sitting__table=2)
    Match.objects.filter(pk=over.pk).update(status=Match.Status.FINISHED)
    with django_assert_num_queries(budget):
        call_matches(event)
    next_in_line = Match.objects.filter(round=1, group__stage__number=1)[tables]
    assert Match.objects.get(sitting__table=2) == next_in_line
    with django_assert_num_queries(budget - 2):
        assert call_matches(event) == set()


def test_an_event_without_hours_or_tables_is_left_alone(desk, client, owner):
    event = cup(owner)
    timing = [
        sql
        for sql in queries_to_finish_a_match(event)
        if re.search(r'(FROM|INTO|UPDATE) "tournament_(schedule|sitting)"', sql)
    ]
    assert len(timing) == 1
    assert desk.get(url("planner", event)).status_code == 200
    assert "Forecast" not in text(desk.get(url("organiser:desk", event)))
    assert "Timetable" not in text(client.get(event.get_absolute_url()))
    assert (Schedule.objects.count(), Sitting.objects.count()) == (0, 0)
