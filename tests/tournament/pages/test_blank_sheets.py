"""A round that is scored by its totals is in play while its sheets are still blank."""

import pytest

from tests.events import LEAGUE, ORGANISER, make_event
from tests.tournament.api.script import Script
from tournament.models import Match
from tournament.services import referees, tokens

pytestmark = pytest.mark.django_db

PLAYERS = "/organise/t/cup/players/"
TABLES = {"format": "tables", "seats": 3, "rounds": 4}


def round_one(event):
    matches = Match.objects.of(event).filter(group__stage__number=1, round=1).for_display()
    return {(match.pk, match.sheet.version, *match.names) for match in matches}


@pytest.mark.parametrize(("game", "stage"), [("moemoe", LEAGUE | {"group_count": 2}), ("ikki", TABLES)])
def test_a_latecomer_leaves_the_current_round_alone(desk, owner, game, stage):
    event = make_event(9, stage, game=game, owner=owner, slug="cup")
    before = round_one(event)
    desk.post(PLAYERS, {"players": "Late", "keep_round": "on"})
    assert round_one(event) >= before
    assert event.players.get(name="Late").seats.exists()


@pytest.mark.parametrize("keep_round", [True, False])
def test_the_api_keeps_the_round_when_asked(owner, keep_round):
    event = make_event(5, owner=owner, slug="cup")
    before = round_one(event)
    Script(tokens.issue(owner)).post("/players", 201, players=["Late"], keep_round=keep_round)
    assert (round_one(event) >= before) is keep_round


def test_the_round_is_kept_by_default_once_there_are_referees(desk, owner):
    event = make_event(4, owner=owner, slug="cup")
    assert not desk.get(PLAYERS).context["form"]["keep_round"].value()
    assert "the draw is made again" in desk.post(PLAYERS, {"players": "Early"}, follow=True).text
    referees.issue_link(event, ORGANISER)
    assert desk.get(PLAYERS).context["form"]["keep_round"].value()


def test_removing_a_player_warns_of_the_new_draw_first(desk, owner):
    event = make_event(4, owner=owner, slug="cup")
    assert "draw will be made again" in desk.get(f"{PLAYERS}1/remove/").text
    assert event.players.count() == 4
