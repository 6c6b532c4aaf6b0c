"""What the organiser does to an event while its cards are on the table."""

from datetime import UTC, datetime, timedelta
from datetime import time as hour

import pytest

from tests.events import KEEP, KNOCKOUT, LEAGUE, ORGANISER, REPLAY, make_event, match_of, play, write
from tests.forms import send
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
from tournament.forecast.outlook import outlook, schedule_of
from tournament.forecast.timetable import round_names
from tournament.models import LiveMatch, Match, Schedule, Sitting, Stage
from tournament.services import copying, departures, stages
from tournament.services.effects import DownstreamChange
from tournament.services.players import Entrant
from tournament.services.writing import Author, Refused, writing

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
LONG = SHORT | {"dealer_turns": 3}


def in_second_hand(match):
    phones = sit_down(match)
    play_until(phones, "between")
    play_until(phones, "playing")
    return phones


@pytest.mark.parametrize("game", ["moemoe", "ikki"])
def test_dealt_cards_count_as_begun_when_a_correction_would_reseat_the_match(game):
    event = make_event(4, KNOCKOUT | {"online": True}, game=game)
    high, low = (1, 9) if game == "ikki" else (9, 1)
    play(event, P1=high, P4=low)
    play(event, P2=high, P3=low)
    final = match_of(event, "P1", "P2")
    first, second = sit_down(final)
    commitment = first.look()["commitment"]
    with pytest.raises(DownstreamChange):
        play(event, P1=low, P4=high)
    assert first.look()["commitment"] == commitment

    play(event, REPLAY, P1=low, P4=high)
    assert (LiveMatch.objects.count(), Match.objects.get(pk=final.pk).status) == (0, "ready")
    assert (first.look()["seat"], second.look()["commitment"]) == (None, None)
    assert sit_down(final)[0].look()["commitment"] not in (None, commitment)


def test_a_match_that_is_kept_plays_on():
    event = make_event(4, KNOCKOUT | {"online": True})
    play(event, P1=9, P4=1)
    play(event, P2=9, P3=1)
    phone = sit_down(match_of(event, "P1", "P2"))[0]
    before = phone.look()
    play(event, KEEP, P1=1, P4=9)
    assert phone.look() == before


def test_correcting_an_earlier_hand_changes_the_score_and_leaves_the_cards():
    match = first_match(online_event(rules=LONG))
    phone = in_second_hand(match)[0]
    before = phone.look()
    write(match, "points", replaces=2, winner=1, points=7)
    after = phone.look()
    assert after["standing"]["scores"] == [0, 7]
    assert [after[key] for key in ("commitment", "hand", "version")] == [
        before[key] for key in ("commitment", "hand", "version")
    ]


def test_a_correction_that_changes_the_dealer_deals_again():
    match = first_match(online_event(rules=LONG))
    phone = mover(in_second_hand(match))
    before = phone.look()
    write(match, "undo")
    assert phone.send(before["version"], before["moves"][0]).status_code == 409
    after = phone.look()
    assert (after["dealt_again"], after["table"]["number"]) == (True, 1)
    assert after["commitment"] != before["commitment"]


def test_a_call_of_the_last_hand_lets_it_be_played_out():
    match = first_match(online_event(rules=LONG))
    phones = sit_down(match)
    write(match, "last_hand")
    assert play_until(phones, "between", "over")["result"]["ending"] == "time"


@pytest.mark.parametrize("game", ["moemoe", "ikki"])
def test_a_withdrawal_ends_the_match_and_a_return_deals_afresh(game):
    event = online_event(game=game)
    phones, leaver = sit_down(first_match(event)), event.players.get(name="P2")
    commitment = phones[0].look()["commitment"]
    departures.withdraw(leaver, ORGANISER)
    over = phones[0].look()
    assert (over["phase"], over["result"]["winner"], over["table"], over["moves"]) == ("over", 0, None, [])
    departures.reinstate(leaver, ORGANISER)
    again = phones[0].look()
    assert (again["status"], again["commitment"] in (None, commitment)) == ("playing", False)


def test_a_substitute_is_not_given_the_cards_that_somebody_else_saw():
    event = online_event()
    match = first_match(event)
    old, other = sit_down(match)
    commitment = old.look()["commitment"]
    departures.substitute(event.players.get(name="P1"), ORGANISER, Entrant("New"))
    assert (old.look()["seat"], other.look()["phase"]) == (None, "gathering")
    assert sit_down(match)[0].look()["commitment"] not in (None, commitment)


def test_a_player_cannot_write_on_the_sheet_of_an_online_match():
    with pytest.raises(Refused, match="played on the site"):
        write(first_match(online_event()), "totals", Author("P1", is_player=True), scores=[9, 0])


def test_a_stage_can_go_back_to_tables():
    event = online_event(game="ikki")
    match = first_match(event)
    phone = sit_down(match)[0]
    stages.update_stage(event.stages.get(), ORGANISER, online=False)
    assert (phone.get().status_code, first_match(event).status, event.is_begun()) == (404, "ready", False)


def test_only_a_table_stage_of_a_mixed_event_is_called_to_tables():
    event = make_event(2, LEAGUE | {"online": True, "advance": 2}, KNOCKOUT, rules=SHORT)
    with writing(event, ORGANISER, "hall_changed"):
        Schedule.objects.create(tournament=event, tables=2)
    sit_down(first_match(event))
    assert not Sitting.objects.exists()
    play(event, stage=1, P1=5, P2=0)
    assert list(Sitting.objects.values_list("match__group__stage__number", "table")) == [(2, 1)]


def test_the_forecast_learns_the_online_pace_and_leaves_the_tables_theirs(time):
    event = make_event(2, LEAGUE | {"online": True, "advance": 2}, KNOCKOUT, rules=LONG)
    phones = sit_down(first_match(event))
    for _hand in range(2):
        time.wait(20)
        play_until(phones, "between")
        play_until(phones, "playing")
    view = outlook(schedule_of(event))
    # The assumed 3 minutes weigh as six hands.
    assert (view.tempo.minutes_per_hand, view.tempo.hands_timed) == (2.33, 2)
    assert [view.programme.length(stage).at(0.5) for stage in view.programme.stages] == pytest.approx([13.98, 18])


def test_online_matches_wait_for_no_table_in_the_forecast():
    medians = []
    for is_online in (True, False):
        event = make_event(4, LEAGUE | {"online": is_online}, rules=SHORT)
        Schedule.objects.create(tournament=event, tables=1, briefing=0, changeover=0)
        medians.append(outlook(schedule_of(event)).estimate.median)
    assert medians == [18, 36]


@pytest.mark.parametrize("page", ["", "plan/"])
def test_rounds_that_last_days_are_forecast_in_days_and_are_not_cut_to_fit_a_hall(desk, owner, time, page):
    league = LEAGUE | {"online": True, "days_per_round": 7, "advance": 2}
    event = make_event(4, league, KNOCKOUT, owner=owner, slug="cup")
    hours = {"day": time.now.date() + timedelta(days=30), "starts": hour(13), "closes": hour(14)}
    Schedule.objects.create(tournament=event, **hours)
    text = desk.get(f"/organise/t/cup/{page}").text
    assert ("21 days" in text, "in doubt" in text, 'id="cuts"' in text, "Likely" in text) == (True, False, False, False)
    for match in Match.objects.filter(group__stage__number=1):
        first, second = (seat.player.number for seat in match.seats.all())
        write(match, "totals", scores=[10 - first, 10 - second])
    text = desk.get(f"/organise/t/cup/{page}").text
    assert ("Rounds with deadlines" in text, "Likely finish" in text) == (False, True)


def test_the_halls_rounds_are_still_forecast_when_rounds_of_days_follow_them(desk, owner, time):
    event = make_event(8, LEAGUE | {"advance": 2}, KNOCKOUT | {"online": True, "days_per_round": 7}, owner=owner)
    hours = {"day": time.now.date() + timedelta(days=30), "starts": hour(13), "closes": hour(14)}
    Schedule.objects.create(tournament=event, tables=2, **hours)
    text = desk.get(f"/organise/t/{event.slug}/plan/").text
    assert ("in doubt" in text, 'id="cuts"' in text, "Matches to play: 28." in text) == (True, True, True)


def test_the_timetable_leaves_out_rounds_of_days_and_the_announcement_tells_of_them(desk, owner):
    event = make_event(4, LEAGUE | {"online": True, "days_per_round": 7, "advance": 2}, KNOCKOUT, owner=owner)
    assert round_names(event) == {(2, 1): "Final"}
    about = desk.get(f"/t/{event.slug}/about/").text
    assert about.count("7 days for each round") == 1
    alone = online_event(owner=owner, days_per_round=1)
    assert "no place in a timetable" in desk.get(f"/organise/t/{alone.slug}/plan/timetable/").text


def test_a_copy_keeps_the_settings_but_not_the_day(owner):
    event = online_event(owner=owner, bank_minutes=9, opens_at=datetime(2002, 2, 27, tzinfo=UTC), is_paused=True)
    stage = copying.copy_event(event, ORGANISER, owner, "Next", [Entrant("A"), Entrant("B")]).stages.get()
    assert (stage.online, stage.bank_minutes, stage.opens_at, stage.is_paused) == (True, 9, None, False)


def test_the_stages_page_turns_it_on_in_the_events_own_time(desk, owner):
    make_event(2, owner=owner, slug="cup")
    page = desk.get("/organise/t/cup/stages/1/")
    typed = {"format": "league", "group_count": 1, "legs": 1, "win_points": 3, "draw_points": 1, "loss_points": 0}
    typed |= {"wildcards": 0, "online": "on", "opens_at": "2030-01-01T09:00"}
    refused = send(desk, page, bank_minutes=181, **typed)
    assert ("Enter 180 or less." in refused.text, 'value="2030-01-01T09:00"' in refused.text) == (True, True)
    saved = send(desk, page, bank_minutes=8, on_timeout="forfeit", **typed)
    assert saved.status_code == 302, saved.context["form"].errors
    stage = Stage.objects.get()
    assert (stage.online, stage.bank_minutes, stage.on_timeout) == (True, 8, "forfeit")
    assert stage.opens_at == datetime(2030, 1, 1, tzinfo=UTC)
    assert 'value="2030-01-01T09:00"' in desk.get("/organise/t/cup/stages/1/").text


def test_the_desk_shows_who_is_waiting_and_can_wait_longer_or_rule(desk, owner, time):
    event = online_event(owner=owner)
    match, home = first_match(event), f"/organise/t/{event.slug}/"
    assert "Nobody is here." in desk.get(home).text
    phone = phones_at(match)[0]
    phone.look()
    assert "Waiting for P2." in desk.get(home).text
    desk.post(f"{home}online/stages/1/start/")
    due_at = phone.look()["timing"]["due_at"]
    assert "Whoever has not come by" in desk.get(home).text

    page = f"{home}online/matches/{match.pk}/"
    desk.post(page, {"time-minutes": 3})
    assert phone.look()["timing"]["due_at"] == due_at + 180_000
    assert "Choose at least one player" in desk.post(page, {"walkover-follows": match.sheet.version}).text
    desk.post(page, {"walkover-follows": match.sheet.version, "walkover-seats": 1})
    assert (phone.look()["result"]["winner"], kinds(match)) == (0, ["forfeit"])
    assert "not being played" in desk.get(page, follow=True).text


def test_the_desk_is_asked_to_rule_when_time_runs_out_and_can_add_some(desk, owner, time):
    event = online_event(owner=owner, on_timeout="desk")
    match, home = first_match(event), f"/organise/t/{event.slug}/"
    seat = mover(sit_down(match)).look()["seat"]
    time.wait(400)
    assert f"{match.names[seat]} ran out of time." in desk.get(home).text
    desk.post(f"{home}online/matches/{match.pk}/", {"time-minutes": 2, "time-seats": seat})
    assert Phone(match).look()["players"][seat]["deadline"] == (time.now.timestamp() + 120) * 1000
    desk.post(f"{home}online/matches/{match.pk}/pause/")
    assert "Paused." in desk.get(home).text
