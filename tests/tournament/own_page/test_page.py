from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, write
from tests.tournament.own_page.pages import Phone, phones
from tests.tournament.timing.hall import HOURS, WallClock, text
from tournament.models import Absence, Match
from tournament.own_page.display import ranks
from tournament.own_page.services import links, notices
from tournament.services import departures, draws, players, signup
from tournament.services.players import Entrant
from tournament.services.timing import clock
from tournament.services.timing.schedule import set_hall

pytestmark = pytest.mark.django_db
TWO_GROUPS = LEAGUE | {"group_count": 2}


def test_the_page_needs_no_cookie_and_sets_none_even_for_a_draft():
    page = Phone(make_event("AB", is_public=False), "A").get()
    assert (page.status_code, page.cookies, page["Cache-Control"]) == (200, {}, "private, no-store")
    assert "/t/" not in page.text


def test_a_player_is_called_once_the_draw_is_fixed_and_a_table_is_free():
    event = make_event("ABCD", KNOCKOUT)
    set_hall(event, ORGANISER, tables=1)
    a, b = phones(event, "AB")
    assert "The draw is provisional" in a.reads()
    assert "You are called" not in a.reads()
    draws.fix_draw(event, ORGANISER)
    assert "You are called. Go to your table. Table 1 Against D" in a.reads()
    assert "Wait to be called to a table." in b.reads()
    play(event, A=1, D=0)
    assert "You are called. Go to your table. Table 1 Against C" in b.reads()
    assert "Against Winner of match 2" in a.reads()


def test_without_tables_a_league_match_is_called_once_both_players_are_free():
    event = make_event("ABCD")
    first, second = Match.objects.filter(round=1).order_by("number")
    a = Phone(event, first.names[0])
    write(first, "totals", scores=[1, 0])
    assert "has another match to finish first." in a.reads()
    assert "is ready" not in a.reads()
    write(second, "totals", scores=[1, 0])
    assert "Your next match is ready." in a.reads()


def test_the_call_comes_at_the_starting_time_with_no_write(monkeypatch):
    wall, event = WallClock(monkeypatch), make_event("AB")
    set_hall(event, ORGANISER, tables=1, **HOURS)
    a = Phone(event, "A")
    before = a.get()
    assert "Not before 2/27 13:00" in text(before)
    wall.set("13:00")
    assert "You are called" in text(a.get(if_none_match=before["ETag"]))
    clock.start(event, ORGANISER, 25)
    assert "until 13:25 JST" in a.reads()


def test_the_page_gives_the_rank_its_reason_and_what_is_needed():
    event = make_event("ABCD", LEAGUE | {"advance": 2}, KNOCKOUT)
    b, d = phones(event, "BD")
    assert "The top 2 go through." in b.reads()
    play(event, A=9, D=0)
    play(event, B=5, C=4)
    assert "Rank 2 / 4 Pts 3 W-D-L 1-0-0 Diff +1 The top 2 go through. As things stand, you are there." in b.reads()
    assert "Level on 3 points, A leads B on difference, +9 to +1." in b.reads()
    assert "Points behind No. 2: 3." in d.reads()
    play(event, A=1, C=0)
    play(event, B=1, D=1)
    assert "A draw against A sends B through." in b.reads()


def test_the_page_follows_a_player_to_the_end():
    event = make_event("ABCD", KNOCKOUT)
    a, b, d = phones(event, "ABD")
    assert "Win this match to go on" in d.reads()
    play(event, A=3, D=1)
    assert "You have no more matches" in d.reads()
    assert "A ● 1–3" in d.reads()
    departures.withdraw(event.players.get(name="C"), ORGANISER)
    play(event, A=2, B=1)
    assert "The event is over Champion" in a.reads()
    assert "The event is over No. 2" in b.reads()


def test_somebody_who_has_signed_up_sees_their_place_until_they_cancel(client):
    event = make_event("AB")
    signup.set_up(event, ORGANISER, is_open=True, cap=2)
    registration = signup.sign_up(event, Entrant("C"), uuid4())
    address = links.link_for(registration).get_absolute_url()
    assert "You are no. 1 on the waiting list." in text(client.get(address))
    signup.cancel(registration)
    assert client.get(address).status_code == 404


def test_only_what_a_player_sees_changes_their_etag(django_assert_num_queries):
    event = make_event("ABCDEFGH", TWO_GROUPS, KNOCKOUT)
    play(event, A=1, D=0)
    a = Phone(event, "A")

    def changes(write):
        etag = a.get()["ETag"]
        write()
        return a.get(if_none_match=etag).status_code == 200

    assert not changes(lambda: play(event, B=1, C=0))
    assert not changes(lambda: write(match_of(event, "E", "H"), "dealer", seat=0))
    assert not changes(lambda: players.edit_player(event.players.get(name="B"), ORGANISER, Entrant("Bee")))
    assert not changes(lambda: Phone(event, "C").post("referee/"))
    assert changes(lambda: players.edit_player(event.players.get(name="D"), ORGANISER, Entrant("Dee")))
    assert changes(lambda: play(event, E=9, H=0))
    assert changes(lambda: notices.post(event, ORGANISER, "Lunch"))
    etag = a.get()["ETag"]
    assert a.get(if_none_match=etag, accept_language="ja").status_code == 200
    a.get()
    with django_assert_num_queries(2):
        assert a.get(if_none_match=etag).status_code == 304


@pytest.mark.parametrize("stage", [TWO_GROUPS, {"format": "swiss", "rounds": 3, "advance": 2}], ids=["groups", "swiss"])
def test_after_a_result_the_group_is_ranked_once_for_all_its_players(stage, django_assert_num_queries):
    event = make_event("ABCDEFGH", stage, KNOCKOUT)
    first, second = Match.objects.of(event).to_play()[:2]
    played, waiting, also_waiting = phones(event, [first.names[0], *second.names])
    for phone in (played, waiting, also_waiting):
        phone.get()
    write(first, "totals", scores=[1, 0])
    waiting.get()
    with django_assert_num_queries(2):
        assert "Pts 0" in also_waiting.reads()
    # Their own matches, and who sat at them.
    with django_assert_num_queries(4):
        assert "Pts 3" in played.reads()


def test_a_large_groups_ranks_rest_but_a_players_own_matches_do_not(monkeypatch):
    monkeypatch.setattr(ranks, "LARGE_GROUP", 3)
    monkeypatch.setattr(ranks.time, "monotonic", lambda: 1000)
    event = make_event("ABCD")
    a = Phone(event, "A")
    a.get()
    play(event, A=2, D=1)
    assert ("D ○ 2–1" in a.reads(), "Pts 3" in a.reads()) == (True, False)
    monkeypatch.setattr(ranks.time, "monotonic", lambda: 1000 + ranks.LARGE_GROUP_REST_SECONDS)
    assert "Pts 3" in a.reads()


def test_a_runner_up_learns_their_fate_from_a_result_in_another_group():
    event = make_event("ABCD", TWO_GROUPS | {"wildcards": 1}, KNOCKOUT)
    d = Phone(event, "D")
    play(event, A=9, D=0)
    assert "still to be settled" in d.reads()
    play(event, B=2, C=1)
    assert "You can no longer go through." in d.reads()


def test_a_players_own_poll_notices_that_they_are_due_back():
    event = make_event("AB", is_draw_fixed=True)
    set_hall(event, ORGANISER, tables=1)
    a, b = phones(event, "AB")
    a.post("away/", until=f"{timezone.now().astimezone(event.zone) + timedelta(minutes=20):%H:%M}")
    assert "A is away until" in b.reads()
    assert "You are called" not in a.reads() + b.reads()
    Absence.objects.update(until=timezone.now())
    notices.post(event, ORGANISER, "Hello")
    assert "You are called" in a.reads()
    assert not Absence.objects.exists()


def test_a_large_groups_new_ranks_reach_those_without_a_new_result_one_after_another(monkeypatch):
    monkeypatch.setattr(ranks, "LARGE_GROUP", 3)
    event, rest = make_event("ABCD"), ranks.LARGE_GROUP_REST_SECONDS
    everybody = phones(event, "ABCD")

    def etags_at(seconds):
        monkeypatch.setattr(ranks.time, "monotonic", lambda: 1000 + seconds)
        return [phone.get()["ETag"] for phone in everybody]

    play(event, A=2, D=1)
    before = etags_at(0)
    play(event, A=0, C=9)
    waiting = etags_at(1)
    assert [now != was for now, was in zip(etags_at(rest), waiting, strict=True)] == [True, False, True, False]
    assert [now != was for now, was in zip(etags_at(2 * rest), before, strict=True)] == [True] * 4
