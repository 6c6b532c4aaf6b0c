"""A match that nobody comes to, in a round that is played at once."""

from datetime import timedelta

import pytest

from tests.events import ORGANISER, champion, match_of, play
from tests.tournament.play.phones import Phone, online_event, phones_at, play_until, sit_down, token_of
from tournament.models import LiveMatch, Match
from tournament.play.services import rulings

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
MINUTE, DAY = 60, 24 * 60 * 60


def places(event, number=1):
    return [match.sheet.places for match in Match.objects.of(event).filter(round=number)]


def one_empty_table(time, **stage):
    event = online_event(4, bank_minutes=180, **{"opens_at": time.now} | stage)
    played, empty = Match.objects.of(event).filter(round=1)
    phones = sit_down(played)
    time.wait(0)
    return event, phones, empty


def test_everybody_loses_after_the_wait_and_the_event_goes_on(time):
    event, phones, _empty = one_empty_table(time, format="knockout")
    time.wait(10 * MINUTE - 1)
    assert places(event) == [[], []]
    time.wait(1)
    assert places(event) == [[], [2, 2]]
    view = play_until(phones, "over")
    assert champion(event) == view["players"][view["result"]["winner"]]["name"]


def test_somebody_who_comes_late_wins_when_the_stated_wait_is_over(time):
    event, _phones, empty = one_empty_table(time)
    time.wait(9 * MINUTE, phones_at(empty)[1])
    time.wait(MINUTE)
    assert places(event) == [[], [2, 1]]


def test_a_rounds_only_match_ends_too(time):
    event = online_event(3, opens_at=time.now)
    phones_at(Match.objects.of(event).filter(round=2, status="ready").get())[0].look()
    time.wait(0)
    time.wait(10 * MINUTE)
    assert [2, 2] in places(event)


def test_a_round_in_which_every_table_is_empty_is_left_to_the_desk(time):
    event = online_event(4, opens_at=time.now)
    phones_at(Match.objects.of(event).filter(round=1).first())[0].look()
    for _wait in range(6):
        time.wait(10 * MINUTE)
    assert (places(event), places(event, 2)) == ([[1, 2], [2, 2]], [[], []])


def test_two_who_start_early_cost_the_others_nothing_until_the_desk_opens_play(time, desk, owner):
    event, _phones, _empty = one_empty_table(time, opens_at=None, owner=owner)
    time.wait(60 * MINUTE)
    assert places(event) == [[], []]
    assert "Open play now" in desk.get(f"/organise/t/{event.slug}/").text
    rulings.start_stage(event.stages.get(), ORGANISER)
    time.wait(0)
    time.wait(10 * MINUTE)
    assert places(event) == [[], [2, 2]]
    assert "Open play now" not in desk.get(f"/organise/t/{event.slug}/").text


def test_an_imported_or_restored_event_is_left_alone_until_somebody_sits_down(time):
    event = online_event(4, opens_at=time.now - timedelta(days=9))
    play(event, **dict.fromkeys(Match.objects.of(event).first().names, 3))
    time.wait(0)
    time.wait(DAY)
    assert (places(event)[1], LiveMatch.objects.count()) == ([], 0)


def test_a_pause_holds_the_wait_back(time):
    event, _phones, empty = one_empty_table(time)
    time.wait(4 * MINUTE)
    rulings.pause_stage(event.stages.get(), ORGANISER, True)
    time.wait(DAY)
    rulings.pause_stage(event.stages.get(), ORGANISER, False)
    assert Phone(empty).look()["timing"]["due_at"] == (time.now.timestamp() + 6 * MINUTE) * 1000


@pytest.mark.parametrize(("stage", "wait"), [({}, timedelta(minutes=10)), ({"days_per_round": 3}, timedelta(days=3))])
def test_a_players_own_page_says_who_is_waiting_and_until_when(time, client, stage, wait):
    event = online_event(opens_at=time.now, **stage)
    home = f"/p/{token_of(event.players.get(name='P2'))}/"
    assert "has not come by" not in client.get(home).text
    phones_at(match_of(event, "P1", "P2"))[0].look()
    due_at, page = (time.now + wait).astimezone(event.zone), client.get(home).text
    assert f"Whoever has not come by {due_at.month}/{due_at.day} {due_at:%H:%M} loses." in page
    assert "P1 is at the table, waiting for you." in page
