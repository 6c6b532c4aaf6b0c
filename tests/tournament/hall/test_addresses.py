import ifaddr
import pytest
from django.urls import reverse

from tests.events import ORGANISER
from tournament.services import referees

HOME, HALL = "192.0.2.7", "198.51.100.9"


@pytest.fixture
def network(settings, monkeypatch):
    """Puts the laptop at an address. The server has been restarted there unless told otherwise."""

    def move(address, restarts=True):
        monkeypatch.setattr(
            ifaddr, "get_adapters", lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(address, 24, "wlan0")])]
        )
        if restarts:
            settings.LAN_URL = f"http://{address}:8000"

    move(HOME)
    return move


@pytest.fixture
def link(drawn_2002):
    return referees.issue_link(drawn_2002, ORGANISER)


@pytest.mark.parametrize("codes", ["referees/", "hall/cards/"])
def test_the_desk_warns_of_a_new_address_until_the_codes_are_shown_again(desk, link, network, codes):
    desk.get(f"/organise/t/cup/{codes}")
    assert "The address has changed" not in desk.get("/organise/t/cup/").text
    network(HALL)
    assert f"from http://{HOME}:8000 to http://{HALL}:8000" in desk.get("/organise/t/cup/").text
    desk.get(f"/organise/t/cup/{codes}")
    assert "The address has changed" not in desk.get("/organise/t/cup/").text


def test_the_desk_warns_of_players_cards_from_another_address_until_they_are_printed_again(desk, drawn_2002, network):
    cards = reverse("own_page:cards", args=["cup"])
    desk.get(cards)
    assert "cards were printed" not in desk.get("/organise/t/cup/").text
    network(HALL)
    assert f"cards were printed for http://{HOME}:8000" in desk.get("/organise/t/cup/").text
    desk.get(cards)
    assert "cards were printed" not in desk.get("/organise/t/cup/").text


def test_a_code_that_was_never_shown_or_is_revoked_raises_no_warning(desk, link, network):
    desk.get("/organise/t/cup/referees/")
    referees.revoke_link(link, ORGANISER)
    referees.issue_link(link.tournament, ORGANISER)
    network(HALL)
    assert "The address has changed" not in desk.get("/organise/t/cup/").text


def test_the_desk_warns_when_the_laptop_moves_under_a_running_server(desk, drawn_2002, network):
    assert "no longer at" not in desk.get("/organise/t/cup/").text
    network(HALL, restarts=False)
    assert f"no longer at http://{HOME}:8000" in desk.get("/organise/t/cup/").text
