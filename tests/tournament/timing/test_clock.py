import pytest
from django.core.cache import cache

from tests.events import ORGANISER, match_of, referee, write
from tests.tournament.timing.hall import HOURS, advice, at, cup, finish, match_at, text, url
from tournament.display.timing import calls, clock_of, match_clock, round_clock
from tournament.models import Match
from tournament.services import events, players, stages
from tournament.services.players import Entrant
from tournament.services.timing import clock, tables
from tournament.services.writing import Refused


@pytest.fixture
def event(owner, wall, desk):
    event = cup(owner, tables=4, **HOURS)
    wall.set("13:00")
    desk.post(url("start_clock", event), {"minutes": 25})
    return event


def deadline(event, match):
    countdown = match_clock(match, clock_of(event))
    return countdown and countdown.ends_at


def test_a_pause_moves_the_deadline_however_often_it_is_pressed(event, wall, desk):
    for hour, button in [("13:10", "pause"), ("13:12", "pause"), ("13:17", "resume"), ("13:20", "resume")]:
        wall.set(hour)
        desk.post(url(f"{button}_clock", event))
    assert round_clock(event).ends_at == at("13:32")


def test_a_second_start_does_not_reset_it(event, wall, desk):
    wall.set("13:10")
    assert "already been started" in text(desk.post(url("start_clock", event), {"minutes": 25}, follow=True))
    assert round_clock(event).ends_at == at("13:25")


def test_an_extension_is_for_one_table(event, desk):
    desk.post(url("extend", event, match_at(event, 2).pk), {"minutes": 5})
    assert [deadline(event, match_at(event, table)) for table in (1, 2)] == [at("13:25"), at("13:30")]


def test_it_times_only_its_own_round_and_goes_with_it(event):
    assert deadline(event, match_of(event, "P1", "P8")) is None
    finish(event, 1, 2, 3)
    assert round_clock(event)
    finish(event, 4)
    assert round_clock(event) is None


def test_it_shortens_the_forecast(event):
    timed = advice(event).finish.median_at
    clock.clear(event, ORGANISER)
    assert timed < advice(event).finish.median_at


def test_without_it_a_time_limit_runs_from_the_first_entry(wall):
    event = cup(rules={"time_limit": 20}, tables=4, is_rolling=True)
    wall.set("13:07")
    write(match_at(event, 1), "dealer", seat=0)
    assert [deadline(event, match_at(event, table)) for table in (1, 2)] == [at("13:27"), None]


def test_the_referee_is_told_of_the_last_hand_and_then_to_end_the_match(event, wall):
    phone, match = referee(event), match_at(event, 1)
    write(match, "dealer", seat=0)
    write(match, "points", winner=0, points=1)
    wall.set("13:26")
    assert "This hand is the last." in text(phone.get(url("match_clock", event, match.pk)))
    write(match, "points", winner=0, points=1)
    assert "End the match" in text(phone.get(url("match_clock", event, match.pk)))


def test_only_an_official_may_poll_a_tables_clock(event, client):
    assert client.get(url("match_clock", event, match_at(event, 1).pk)).status_code == 404


def test_a_public_page_holds_the_deadline_and_no_reading(event, wall, client):
    first = client.get(url("timetable", event)).content
    cache.clear()
    wall.set("13:11")
    assert b'data-ends="2027-02-27T04:25:00+00:00"' in first
    assert client.get(url("timetable", event)).content == first


def test_a_second_sitting_gets_its_whole_time_limit(wall):
    event = cup(rules={"time_limit": 15}, tables=2, changeover=3, **HOURS)
    wall.set("13:00")
    clock.start(event, ORGANISER, 15)
    assert deadline(event, match_of(event, "P2", "P3")) is None
    wall.set("13:16")
    finish(event, 1)
    assert [deadline(event, match_at(event, table)) for table in (1, 2)] == [at("13:34"), at("13:15")]
    tables.move(match_of(event, "P6", "P7"), ORGANISER, 2)
    assert deadline(event, match_at(event, 2)) == at("13:34")


def test_without_a_limit_the_length_on_offer_covers_every_sitting(owner, wall, desk):
    def offered(tables):
        event = cup(owner, tables=tables, changeover=3, **HOURS)
        return desk.get(url("organiser:desk", event)).context["floor"].clock_minutes

    assert offered(2) == 2 * offered(4) + 3


def test_its_round_keeps_its_rules_before_any_entry(event):
    events.set_rules(event, ORGANISER, {"dealer_turns": 1})
    turns = [match.sheet.rules["dealer_turns"] for match in (match_at(event, 1), match_of(event, "P1", "P8"))]
    assert turns == [2, 1]


def test_its_round_keeps_its_pairings_before_any_entry(event):
    before = [(call.table, call.match.pk, call.match.round) for call in calls(event)]
    players.add_players(event, ORGANISER, [Entrant("Late")])
    with pytest.raises(Refused, match="The round clock is running"):
        stages.draw_groups(event.stages.first(), ORGANISER, "random")
    assert [(call.table, call.match.pk, call.match.round) for call in calls(event)] == before
    assert not [cut for cut in advice(event).cuts if cut.fix.kind == "groups"]


def test_a_fresh_clock_for_the_second_sitting_drops_the_extensions_of_the_first(owner, wall, desk):
    event = cup(owner, rules={"time_limit": 20}, tables=2, changeover=3, **HOURS)
    wall.set("13:00")
    desk.post(url("start_clock", event), {"minutes": 20})
    wall.set("13:20")
    finish(event, 1, 2)
    desk.post(url("clear_clock", event))
    desk.post(url("start_clock", event), {"minutes": 20})
    assert [deadline(event, match_at(event, table)) for table in (1, 2)] == [at("13:40"), at("13:40")]


@pytest.mark.parametrize(("hall", "timed"), [({"tables": 2}, 2), ({"briefing": 0}, 4)])
def test_the_matches_that_were_on_a_cleared_clock_stay_under_way(hall, timed):
    event = cup(**hall)
    clock.start(event, ORGANISER, 20)
    clock.clear(event, ORGANISER)
    assert [(match.round, match.was_timed) for match in Match.objects.under_way(event)] == [(1, True)] * timed
