from uuid import uuid4

import pytest

from tests.events import ORGANISER, make_event
from tests.tournament.api.script import Script
from tournament.own_page.models import player_with
from tournament.own_page.services import links
from tournament.roll import Roll
from tournament.services import check_in, events, players, signup, tokens
from tournament.services.players import Entrant

pytestmark = pytest.mark.django_db


def signed_up(event, name):
    signup.set_up(event, ORGANISER, is_open=True)
    return links.link_for(signup.sign_up(event, Entrant(name), uuid4()))


def test_a_new_link_ends_the_old_one_and_the_history_says_so_without_either(owner, client):
    event, api = make_event("AB", owner=owner, slug="cup"), Script(tokens.issue(owner))
    old, new = (api.send("POST", "/cup/players/2/link", expect=201) for _ in range(2))
    assert new["url"] == f"http://testserver/p/{new['token']}/"
    assert (player_with(old["token"]), player_with(new["token"]).name) == (None, "B")
    assert [client.get(each["url"]).status_code for each in (old, new)] == [404, 200]
    history = list(event.changes.values_list("action", "details"))[:2]
    assert history == [("link_renewed", {"name": "B"}), ("link_given", {"name": "B"})]


def test_a_link_from_sign_up_follows_its_holder_into_the_draw_and_out_and_in_again():
    event = make_event("AB")
    token = signed_up(event, "C").token
    assert player_with(token) is None
    check_in.mark_everyone(event, ORGANISER)
    for is_present in (True, False, True):
        check_in.mark(event, ORGANISER, "C", is_present=is_present)
        check_in.draw(event, ORGANISER, "seeded")
        assert str(player_with(token)) == ("C" if is_present else "None")


def test_a_player_who_misses_one_draw_keeps_their_card_for_the_next():
    event = make_event("ABC")
    token = links.issue(event.players.get(name="C"), ORGANISER).token
    for name in "AB":
        check_in.mark(event, ORGANISER, name, is_present=True)
    check_in.draw(event, ORGANISER, "seeded")
    players.add_players(event, ORGANISER, [Entrant("C")])
    assert player_with(token).name == "C"


def test_handing_out_links_keeps_those_that_are_held():
    event = make_event("AB")
    held = signed_up(event, "C")
    first, second = ({str(link): link.token for link in links.hand_out(event, ORGANISER)} for _ in range(2))
    assert (list(first), first["C"], second) == (["A", "B", "C"], held.token, first)


def test_renewing_also_ends_the_address_of_the_sign_up(client):
    link = signed_up(make_event("AB"), "C")
    address = link.registration.get_absolute_url()
    links.renew(link, ORGANISER)
    assert client.get(address).status_code == 404


def test_somebody_added_by_hand_in_another_spelling_keeps_their_link_through_a_new_name(client):
    event = make_event("AB")
    link = signed_up(event, "Aoi")
    check_in.mark_paid(event, ORGANISER, "Aoi", has_paid=True)
    (player,) = players.add_players(event, ORGANISER, [Entrant("A oi")])
    assert player_with(link.token) == player
    players.edit_player(player, ORGANISER, Entrant("Midori"))
    assert [(each.name, each.has_paid) for each in Roll(event).people] == [("A", False), ("B", False), ("Midori", True)]


def test_a_misspelt_player_gets_the_link_of_their_sign_up_once_their_name_is_put_right():
    event = make_event(["Aio", "B"])
    link, player = signed_up(event, "Aoi"), event.players.get(name="Aio")
    players.edit_player(player, ORGANISER, Entrant("Aoi"))
    assert player_with(link.token) == player


def test_a_drafts_own_page_offers_no_sign_up_page_that_would_not_open(client):
    event = make_event("AB")
    home = signed_up(event, "Aoi").get_absolute_url()
    assert "/sign-up/" in client.get(home).text
    events.update_event(event, ORGANISER, is_public=False)
    assert "/sign-up/" not in client.get(home).text
