"""A form that arrives twice acts once, and one from a stale page never hits somebody else."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import connection
from django.test import Client

from tests.events import LEAGUE, ORGANISER, make_event, play, standing
from tests.forms import send
from tournament.models import Adjustment, ApiToken, Invitation, Lot, Match, Registration, Tournament
from tournament.services import accounts, signup, stages
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db
DESK = "/organise/t/cup/"


def click_twice(client, address, **typed):
    """The browser never sees the first answer, nor its cookies. The second click may reach another server."""
    page = client.get(address)
    cookies = deepcopy(client.cookies)
    first = send(client, page, **typed)
    client.cookies = cookies
    cache.clear()
    second = send(client, page, follow=True, **typed)
    assert (second.status_code, second.redirect_chain[:1]) == (200, [(first.url, 302)])
    return second


def test_create_event_makes_one(desk):
    page = click_twice(desk, "/organise/new/", name="冬の杯", preset="standard", players="A\nB")
    assert (Tournament.objects.count(), page.text.count("The event is ready")) == (1, 1)


def test_the_same_event_can_still_be_made_again_from_a_new_page(desk):
    for _ in range(2):
        send(desk, desk.get("/organise/new/"), name="Cup", preset="standard", players="A\nB")
    assert Tournament.objects.count() == 2


def test_deleting_an_event_lands_on_the_list(desk, owner):
    make_event(2, owner=owner, slug="cup")
    assert "has been deleted" in click_twice(desk, f"{DESK}delete/", sure="on").text


def test_cancelling_a_sign_up_lands_on_the_form(client):
    event = make_event(0, slug="cup")
    signup.set_up(event, ORGANISER, is_open=True, cap=None, closes_at=None)
    own = signup.sign_up(event, Entrant("Aoi"), uuid4()).get_absolute_url()
    assert "is cancelled" in click_twice(client, own).text
    assert Registration.objects.count() == 0


@pytest.mark.parametrize("first_answer_arrives", [False, True])
def test_creating_an_account_ends_signed_in(first_answer_arrives):
    client, address = Client(enforce_csrf_checks=True), f"/join/{accounts.invite_first_organiser()}/"
    typed = {"username": "aoi", "password1": "a long password", "password2": "a long password"}
    if first_answer_arrives:
        page = client.get(address)
        send(client, page, **typed)
        landed = send(client, page, follow=True, **typed)
    else:
        landed = click_twice(client, address, **typed)
    assert (landed.wsgi_request.path, User.objects.count()) == ("/organise/", 1)


@pytest.mark.parametrize(
    ("address", "model", "secret"),
    [("/account/colleagues/", Invitation, r"/join/[\w-]+"), ("/organise/api-tokens/", ApiToken, r"moe_[\w-]{40,}")],
)
def test_an_invitation_or_a_token_is_made_once_and_shown_both_times(desk, address, model, secret):
    page = desk.get(address)
    first, second = (re.search(secret, send(desk, page, label="Script").text)[0] for _ in range(2))
    assert (first, model.objects.count()) == (second, 1)


def test_a_form_that_was_refused_can_be_sent_again(desk, owner):
    make_event("AB", owner=owner, slug="cup")
    page = desk.get(f"{DESK}players/")
    assert send(desk, page, players="A").status_code == 200
    desk.post(f"{DESK}players/1/", {"name": "Z", "seed": 1})
    assert send(desk, page, players="A").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_one_penalty_form_sent_four_times_at_once_gives_one_penalty(desk, owner):
    group = standing(make_event(4, owner=owner, slug="cup")).group.pk
    page = desk.get(f"{DESK}players/1/points/")

    def click(_):
        client = Client()
        client.cookies = deepcopy(desk.cookies)
        try:
            return send(client, page, group=group, points=-1, reason="Late").url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(click, range(4))) == [f"{DESK}players/1/"] * 4
    assert Adjustment.objects.count() == 1


def test_a_removed_players_number_is_never_given_again(desk, owner):
    event = make_event("ABCD", owner=owner, slug="cup")
    stale = desk.get(f"{DESK}players/4/remove/")
    desk.post(f"{DESK}players/4/remove/")
    desk.post(f"{DESK}players/", {"players": "E"})
    assert "no longer in the event" in send(desk, stale, follow=True).text
    assert list(event.players.values_list("number", "name")) == [(1, "A"), (2, "B"), (3, "C"), (5, "E")]


def test_a_stale_page_cannot_cancel_the_rounds_of_the_stage_that_took_its_number(desk, owner):
    event = make_event(8, LEAGUE | {"advance": 6}, LEAGUE | {"advance": 4}, LEAGUE, owner=owner, slug="cup")
    stale = desk.get(f"{DESK}stages/2/cancel/")
    stages.remove_stage(event.stages.get(number=2), ORGANISER)
    assert "The stages have changed" in send(desk, stale, follow=True, first_round=1, downstream="guard").text
    assert Match.objects.filter(status="cancelled").count() == 0


def test_a_stale_page_cannot_settle_a_tie_with_somebody_else(desk, owner):
    event = make_event("ABC", owner=owner, slug="cup")
    for scores in ({"A": 1, "B": 1}, {"A": 5, "C": 0}, {"B": 5, "C": 0}):
        play(event, **scores)
    stale = desk.get(f"{DESK}groups/{standing(event).group.pk}/lot/")
    for scores in ({"A": 1, "C": 1}, {"A": 5, "B": 0}, {"B": 0, "C": 5}):
        play(event, **scores)
    assert "things have changed" in send(desk, stale, place_1=1, method="lot").text
    assert Lot.objects.count() == 0
