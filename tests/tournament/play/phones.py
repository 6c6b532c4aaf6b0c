"""Players at an online match, through the API."""

from random import Random

from django.test import Client
from django.urls import reverse

from games.friendly import bot_move
from tests.events import ORGANISER, make_event
from tournament.models import Match, PlayerLink
from tournament.own_page.services import links

SHORT = {"dealer_turns": 1, "dealer_turn": "hand"}


class Phone:
    def __init__(self, match, token=None):
        self.url = reverse("api:play", args=[match.group.stage.tournament.slug, match.pk])
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    def get(self, **headers):
        return self.client.get(self.url, headers=headers)

    def look(self):
        response = self.get()
        assert response.status_code == 200, response.content
        return response.json()

    def send(self, version, move):
        return self.client.post(self.url, {"version": version, "move": move}, "application/json")

    def move(self):
        """Make a bot's move, if there is one to make, and give the new view."""
        view = self.look()
        if not view["moves"]:
            return None
        response = self.send(view["version"], bot_move(view, Random(view["version"])))
        assert response.status_code == 200, response.content
        return response.json()


def token_of(player):
    return (PlayerLink.objects.filter(player=player).first() or links.issue(player, ORGANISER)).token


def phones_at(match):
    return [Phone(match, token_of(seat.player)) for seat in match.seats.all()]


def sit_down(match):
    phones = phones_at(match)
    for phone in phones:
        phone.look()
    return phones


def online_event(players=2, game="moemoe", rules=None, owner=None, **stage):
    rules = rules or (SHORT if game == "moemoe" else {})
    return make_event(players, {"format": "league", "online": True, **stage}, game=game, rules=rules, owner=owner)


def first_match(event):
    return Match.objects.of(event).first()


def play_until(phones, *phases):
    """Gives the view that first has one of these phases."""
    for _turn in range(500):
        for phone in phones:
            if (view := phone.move()) and view["phase"] in phases:
                return view
    raise AssertionError(f"Never reached {phases}")


def mover(phones):
    return phones[phones[0].look()["to_move"][0]]


def kinds(match):
    return list(Match.objects.get(pk=match.pk).sheet.entries.values_list("kind", flat=True))
