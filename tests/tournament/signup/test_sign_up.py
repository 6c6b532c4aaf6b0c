from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from tests.events import ORGANISER, make_event, play
from tournament.models import Attempt
from tournament.roll import Roll
from tournament.services import events, players, signup
from tournament.services.players import Entrant

FORM = "/t/cup/sign-up/"
SETTINGS = "/organise/t/cup/sign-up/"


def places(event):
    return [(person.name, person.waiting) for person in Roll(event).people]


def test_past_the_cap_people_wait_and_a_cancellation_moves_them_up(client, event, sign_up):
    pages = {name: sign_up(name) for name in "ABCDE"}
    assert "You have a place." in pages["C"].text
    assert "You are no. 2 on the waiting list." in pages["E"].text
    assert "Join the waiting list" in client.get(FORM).text
    assert "The sign-up of B is cancelled." in client.post(pages["B"].request["PATH_INFO"], follow=True).text
    assert places(event) == [("A", 0), ("C", 0), ("D", 0), ("E", 1)]
    assert not event.players.exists()


def test_the_organisers_own_players_take_places_first(event, sign_up):
    sign_up("A")
    sign_up("B")
    players.add_players(event, ORGANISER, [Entrant(name) for name in "XYB"])
    assert places(event) == [("X", 0), ("Y", 0), ("B", 0), ("A", 1)]


def test_a_form_sent_twice_signs_up_once_and_can_still_be_used_for_a_friend(event, sign_up):
    token = uuid4()
    first, second, friend = (sign_up(name, token=token).request["PATH_INFO"] for name in "AAB")
    assert first == second != friend
    assert places(event) == [("A", 0), ("B", 0)]


@pytest.mark.parametrize(
    ("handle", "sentence"),
    [
        ("ａ ｏ ｉ", "Somebody is already on the list as"),
        ("x" * 61, "at most 60 characters"),
        ("two\nlines", "Use visible characters, on one line."),
        ("\u200b", "Use visible characters, on one line."),
        ("　", "This field is required."),
    ],
)
def test_a_handle_that_will_not_do_is_refused_and_the_note_is_kept(event, sign_up, handle, sentence):
    sign_up("Aoi")
    page = sign_up(handle, note="由宇").text
    assert sentence in page
    assert 'value="由宇"' in page
    assert places(event) == [("Aoi", 0)]


def test_the_public_list_shows_handles_as_text_and_nobodys_private_address(event, sign_up):
    sign_up("<b>A")
    page = Client().get(FORM).text
    assert "&lt;b&gt;A" in page
    assert str(event.registrations.get().token) not in page


def test_the_closing_time_is_in_the_events_zone(desk, event):
    desk.post(SETTINGS, {"is_open": "on", "cap": "１６", "closes_at": "2999-02-27T13:00"})
    saved = Roll(event).signup
    assert (saved.cap, saved.closes_at) == (16, datetime(2999, 2, 27, 4, tzinfo=UTC))
    assert 'value="2999-02-27T13:00"' in desk.get(SETTINGS).text
    assert "13:00 JST" in Client().get(FORM).text
    assert "Check the year." in desk.post(SETTINGS, {"closes_at": "0001-01-01T00:00"}).text


@pytest.mark.parametrize("closing", ["time", "switch", "play"])
def test_a_form_opened_before_closing_cannot_be_sent_after_it(event, sign_up, closing):
    if closing == "play":
        players.add_players(event, ORGANISER, [Entrant("X"), Entrant("Y")])
        play(event, X=1, Y=0)
    else:
        signup.set_up(event, ORGANISER, **{"closes_at": timezone.now()} if closing == "time" else {"is_open": False})
    assert "Sign-up has closed. A was not signed up." in sign_up("A").text
    assert not event.registrations.exists()


def test_one_address_gets_ten_sign_ups_in_ten_minutes(event, sign_up):
    assert [sign_up(f"P{n}").status_code for n in range(11)] == [200] * 10 + [429]
    assert event.registrations.count() == 10
    assert sign_up("Elsewhere", address="127.0.0.2").status_code == 200
    Attempt.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert sign_up("Later").status_code == 200


def test_the_form_needs_its_csrf_token_and_is_never_cached(event):
    client = Client(enforce_csrf_checks=True)
    assert "no-store" in client.get(FORM)["Cache-Control"]
    assert client.post(FORM, {"handle": "A", "token": uuid4()}).status_code == 403


def test_the_public_tab_follows_the_switch(client, event):
    assert FORM in client.get("/t/cup/").text
    signup.set_up(event, ORGANISER, is_open=False)
    assert FORM not in client.get("/t/cup/").text


def test_there_is_no_form_for_a_draft_or_for_an_event_without_one(client, event, sign_up):
    own = sign_up("A").request["PATH_INFO"]
    make_event(2, slug="plain")
    assert client.get(own.replace("cup", "plain")).status_code == 404
    events.update_event(event, ORGANISER, is_public=False)
    assert [client.get(url).status_code for url in (FORM, own, "/t/plain/sign-up/")] == [404] * 3


def test_the_organiser_can_remove_a_sign_up_and_nobody_else_can(client, desk, django_user_model, event, sign_up):
    sign_up("Spam")
    url = f"{SETTINGS}{event.registrations.get().pk}/remove/"
    client.force_login(django_user_model.objects.create_user("outsider"))
    assert (client.post(url).status_code, places(event)) == (404, [("Spam", 0)])
    desk.post(url)
    assert places(event) == []
