"""Nobody can stall an event."""

from datetime import timedelta

import pytest
from django.urls import reverse

from tests.events import ORGANISER, match_of, write
from tests.tournament.play.phones import (
    SHORT,
    Phone,
    first_match,
    kinds,
    mover,
    online_event,
    phones_at,
    play_until,
    sit_down,
)
from tournament.display.history import tell
from tournament.models import Absence, Match
from tournament.play.models.lookups import online_match
from tournament.play.services import heartbeat, rulings

pytestmark = pytest.mark.django_db
MINUTE, DAY = 60, 24 * 60 * 60


def seconds_left(view, seat, time):
    player = view["players"][seat]
    return player["bank"] / 1000 if player["deadline"] is None else player["deadline"] / 1000 - time.now.timestamp()


def places(match):
    return Match.objects.get(pk=match.pk).sheet.places


def opened(time, players=2, **stage):
    return online_event(players, opens_at=time.now, **stage)


def test_thinking_comes_out_of_the_bank_and_each_move_adds_to_it(time):
    phone = mover(sit_down(first_match(online_event(bank_minutes=2, increment_seconds=7))))
    time.wait(20)
    view = phone.move()
    assert (seconds_left(view, view["seat"], time), seconds_left(view, 1 - view["seat"], time)) == (107, 120)


def test_running_out_can_lose_the_match_with_nobody_asking(time):
    event = online_event(on_timeout="forfeit")
    match = first_match(event)
    late = mover(sit_down(match)).look()["seat"]
    time.wait(5 * MINUTE - 1)
    assert places(match) == []
    time.wait(1)
    assert places(match) == [1 + (seat == late) for seat in (0, 1)]
    assert tell(event.changes.all()[1], event) == f"P1 – P2: {match.names[late]} ran out of time"


def test_a_move_after_the_time_is_up_is_too_late(time):
    match = first_match(online_event(on_timeout="forfeit"))
    phone = mover(sit_down(match))
    view = phone.look()
    time.wait(5 * MINUTE - 1)
    time.skip(2)
    assert phone.send(view["version"], view["moves"][0]).status_code == 409
    assert kinds(match) == ["dealer", "forfeit"]


def test_running_out_can_cost_only_the_move_so_that_a_deserted_match_plays_itself_out(time):
    match = first_match(online_event(bank_minutes=1))
    late = mover(sit_down(match)).look()["seat"]
    time.wait(MINUTE)
    view = Phone(match).look()
    assert (view["players"][late]["forced_moves"], seconds_left(view, late, time)) == (1, 15)
    for _minute in range(100):
        if not places(match):
            time.wait(MINUTE)
    assert kinds(match) == ["dealer", "record", "record"]


def test_running_out_can_be_left_to_the_desk(time):
    match = first_match(online_event(on_timeout="desk"))
    phone = mover(sit_down(match))
    time.wait(60 * MINUTE)
    view = phone.move()
    assert (view["phase"], seconds_left(view, view["seat"], time)) == ("playing", 15)


def test_the_others_keep_their_rows_when_one_of_three_runs_out(time):
    match = first_match(online_event(3, "ikki", format="tables", rounds=1, on_timeout="forfeit"))
    *playing, _away = sit_down(match)
    commitment = [phone.move() for phone in playing][0]["commitment"]  # noqa: RUF015
    time.wait(5 * MINUTE)
    assert playing[0].look()["commitment"] == commitment
    assert play_until(playing, "over")["result"]["places"][2] == 3


@pytest.mark.parametrize(("seconds", "is_restarted"), [(3600, True), (3600, False), (5, True)])
def test_time_while_the_server_was_down_or_asleep_counts_against_nobody(time, seconds, is_restarted):
    phone = mover(sit_down(first_match(online_event(on_timeout="forfeit"))))
    time.wait(100)
    time.skip(seconds)
    if is_restarted:
        heartbeat.forget()
    view = phone.look()
    assert (view["phase"], seconds_left(view, view["seat"], time)) == ("playing", 200)


def test_a_no_show_loses_that_match_and_can_come_back_for_the_next(time):
    event = opened(time, 4)
    match = Match.objects.of(event).filter(round=1).first()
    there, _away = phones_at(match)
    assert there.look()["timing"]["due_at"] == (time.now + timedelta(minutes=10)).timestamp() * 1000
    time.wait(10 * MINUTE)
    assert (places(match), there.look()["result"]["ending"]) == ([1, 2], "forfeit")
    later = Match.objects.of(event).filter(round=2, seats__player=match.seats.last().player).get()
    assert sit_down(later)[0].look()["phase"] == "playing"


def test_nobody_is_a_no_show_before_play_is_open(time):
    event = online_event()
    match = first_match(event)
    there, _away = phones_at(match)
    there.look()
    time.wait(DAY, there)
    assert (there.look()["timing"]["due_at"], places(match)) == (None, [])
    rulings.start_stage(event.stages.get(), ORGANISER)
    time.wait(10 * MINUTE)
    assert places(match) == [1, 2]


def test_nothing_is_dealt_before_play_opens(time):
    phones = sit_down(first_match(online_event(opens_at=time.now + timedelta(minutes=1))))
    assert phones[0].look()["phase"] == "gathering"
    time.wait(MINUTE, *phones)
    assert phones[0].look()["phase"] == "playing"


def test_no_wait_runs_for_a_later_match_or_for_a_player_who_is_still_playing(time):
    event = opened(time, 4)
    first, other = Match.objects.of(event).filter(round=1)
    early = first.seats.first().player
    second = Match.objects.of(event).get(round=2, seats__player=early)
    phone = phones_at(second)[second.seats.get(player=early).index]
    assert phone.look()["timing"]["due_at"] is None

    rulings.rule_against(online_match(first.pk), ORGANISER, [1], first.sheet.version)
    sit_down(other)
    time.wait(11, phone)
    assert phone.look()["timing"]["due_at"] is None

    other = online_match(other.pk)
    rulings.rule_against(other, ORGANISER, [1], other.sheet.version)
    time.wait(11, phone)
    assert phone.look()["timing"]["due_at"] is not None


def test_stepping_out_puts_the_wait_off_once(time):
    match = first_match(opened(time))
    away = Absence.objects.create(player=match.seats.last().player, until=time.now + timedelta(minutes=5))
    phones_at(match)[0].look()
    time.wait(15 * MINUTE - 1)
    assert places(match) == []
    Absence.objects.update(until=away.until + timedelta(hours=1))
    time.wait(1)
    assert places(match) == [1, 2]


def test_two_who_miss_each_other_lose_nothing(time):
    match = first_match(opened(time))
    first, second = phones_at(match)
    first.look()
    time.wait(5 * MINUTE, second)
    time.wait(6 * MINUTE)
    assert places(match) == []


@pytest.mark.parametrize(("came", "expected"), [([], [2, 2]), ([1], [2, 1]), ([0, 1], [])])
def test_at_a_rounds_deadline_whoever_never_came_loses(time, came, expected):
    match = first_match(opened(time, days_per_round=3))
    time.wait(0)
    for seat in came:
        time.wait(DAY, phones_at(match)[seat])
    time.wait((3 - len(came)) * DAY - 1)
    assert places(match) == []
    time.wait(1)
    assert places(match) == expected


def test_players_who_never_came_together_are_put_on_the_desk_for_a_ruling(time, desk, owner):
    event = opened(time, days_per_round=3, owner=owner)
    match = first_match(event)

    def is_asked():
        return "Rule on it" in desk.get(reverse("organiser:desk", args=[event.slug])).text

    time.wait(0)
    for phone in phones_at(match):
        time.wait(DAY, phone)
    time.wait(DAY - 1)
    assert not is_asked()
    time.wait(1)
    assert is_asked()
    time.wait(DAY, phones_at(match)[0])
    assert is_asked()
    write(match, "forfeit", absent=[1], scores=[0, 0])
    assert (places(match), is_asked()) == ([1, 2], False)


def test_a_rounds_days_begin_when_the_round_before_is_over(time):
    event = opened(time, 4, days_per_round=3)
    time.wait(0)
    time.wait(3 * DAY)
    deadlines = [Phone(match).look()["timing"]["due_at"] for match in Match.objects.of(event).filter(round__gt=1)]
    assert deadlines == [(time.now + timedelta(days=3)).timestamp() * 1000] * 2 + [None] * 2


@pytest.mark.parametrize("whole_stage", [False, True])
def test_a_pause_stops_the_clocks_and_the_moves(time, whole_stage):
    event = online_event(on_timeout="forfeit")
    match = match_of(event, "P1", "P2")
    phone = mover(sit_down(match))
    view = phone.look()

    def pause(is_paused):
        if whole_stage:
            rulings.pause_stage(event.stages.get(), ORGANISER, is_paused)
        else:
            rulings.pause_match(online_match(match.pk), ORGANISER, is_paused)

    time.wait(40)
    pause(True)
    time.wait(DAY)
    assert (phone.look()["paused"], phone.look()["moves"]) == (True, [])
    assert phone.send(view["version"], view["moves"][0]).status_code == 409
    pause(False)
    resumed = phone.look()
    assert (resumed["moves"], seconds_left(resumed, view["seat"], time)) == (view["moves"], 260)


def test_the_hand_in_play_when_the_time_limit_passes_is_the_last(time):
    match = first_match(online_event(rules=SHORT | {"dealer_turns": 6, "time_limit": 2}))
    phones = sit_down(match)
    time.wait(2 * MINUTE)
    assert play_until(phones, "between", "over")["result"]["ending"] == "time"
    assert kinds(match) == ["dealer", "record", "stop"]


def test_a_player_whose_loss_on_time_is_undone_has_time_to_play(time):
    match = first_match(online_event(on_timeout="forfeit"))
    phones = sit_down(match)
    late = mover(phones).look()["seat"]
    time.wait(5 * MINUTE)
    write(match, "undo")
    time.wait(0, *phones)
    view = phones[late].look()
    assert (view["phase"], seconds_left(view, late, time)) == ("playing", 300)


def test_no_hand_is_dealt_after_a_time_limit_that_passes_between_two(time):
    match = first_match(online_event(rules=SHORT | {"dealer_turns": 6, "time_limit": 2}))
    phones = sit_down(match)
    play_until(phones, "between")
    time.wait(2 * MINUTE)
    view = play_until(phones, "playing", "over")
    assert (view["phase"], kinds(match)) == ("over", ["dealer", "record", "stop"])
