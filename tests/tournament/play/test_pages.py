"""The pages around the table: who reaches which, the tutorials, and cards for a real table."""

import re
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.moemoe.cards import Attribute
from games.moemoe.deck import STAND_IN
from tests.events import make_event
from tests.tournament.play.phones import first_match, online_event, play_until, sit_down, token_of
from tournament.models import Tournament
from tournament.play.display import lessons
from tournament.play.display.coach import SAYINGS
from tournament.play.display.hanafuda import hanafuda_chart
from tournament.play.views import rationing
from tournament.publishing.site import Site

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(rationing, "PRACTICE", rationing.Ration(share=1, most=1000, threads=2))


def seat_page(match, player=None):
    return f"/p/{token_of(player or match.seats.first().player)}/matches/{match.pk}/play/"


def test_a_seats_page_is_the_same_before_and_after_the_deal(client):
    match = first_match(online_event())
    before = client.get(seat_page(match))
    sit_down(match)
    assert (client.get(seat_page(match)).text, "no-store" in before["Cache-Control"]) == (before.text, True)
    assert re.findall(r'data-card="([^"]+)"', before.text) == [card.id for card in STAND_IN.cards]


def test_the_table_draws_the_events_own_deck(client):
    event = online_event()
    rows = [row | {"name": "<u>智子", "category": f"作品{row['category']}"} for row in STAND_IN.as_rows()]
    Tournament.objects.filter(pk=event.pk).update(equipment={"deck": rows})
    page = client.get(seat_page(first_match(event))).text
    assert (page.count(">&lt;u&gt;智子<"), page.count(">作品12<"), "<u>" in page, "Stand-in" in page) == (
        48,
        4,
        False,
        False,
    )


def test_only_a_matchs_own_players_have_its_seat_page(client):
    event = online_event(4)
    match = first_match(event)
    other = event.players.exclude(pk__in=match.seats.values("player")).first()
    assert client.get(seat_page(match, other)).url == f"/p/{token_of(other)}/"
    assert client.get(f"/p/wrong/matches/{match.pk}/play/").status_code == 404


def test_a_match_at_a_real_table_cannot_be_watched(client):
    match = first_match(make_event(2))
    assert client.get(f"/t/cup/matches/{match.pk}/watch/").status_code == 404
    assert "/watch/" not in client.get(f"/t/cup/matches/{match.pk}/").text


def test_the_list_and_the_sheet_lead_to_a_live_table_but_a_static_copy_does_not(client):
    event = online_event()
    sit_down(match := first_match(event))
    watch = f"/t/cup/matches/{match.pk}/watch/"
    assert [watch in client.get(page).text for page in ("/t/cup/matches/", f"/t/cup/matches/{match.pk}/")] == [True] * 2
    assert client.get(watch).status_code == 200
    assert [name for name, _ in Site(event, "en").files() if "watch" in name or "cup/play/" in name] == []


def test_the_projector_waits_for_a_table_and_then_shows_it(client, desk, owner):
    match, projected = first_match(online_event(owner=owner)), "/t/cup/projector/table/"
    assert projected in desk.get("/organise/t/cup/hall/").text
    assert "No match is being played" in client.get(projected).text
    assert "HX-Redirect" not in client.get(projected, headers={"HX-Request": "true"})
    sit_down(match)
    assert client.get(projected, headers={"HX-Request": "true"})["HX-Redirect"] == projected
    assert f"/matches/{match.pk}/play" in client.get(projected).text


def test_a_finished_deal_can_be_checked_on_the_sheet_and_a_live_one_is_not_there(client):
    match = first_match(online_event())
    phones, sheet = sit_down(match), f"/t/cup/matches/{match.pk}/"
    assert "<deal-check" not in client.get(sheet).text
    commitment = play_until(phones, "between")["commitment"]
    page = client.get(sheet).text
    assert (commitment in page, "does not prove that the seed was picked at random" in page) == (True, True)


@pytest.mark.parametrize("game", ["moemoe", "ikki"])
def test_a_tutorial_meets_everything_that_its_coach_explains_and_the_learner_wins(game):
    steps = lessons.steps_of(game, lessons.SHUFFLES[game])
    assert {step.topic for step in steps} - {""} == set(SAYINGS[game])
    assert all(step.move in step.view["moves"] for step in steps if step.move)
    outcome = steps[-1].view["table"]["outcome"]
    assert (outcome.get("lowest") or [outcome["winner"]], len(steps) <= 15) == ([0], True)


@pytest.mark.parametrize("game", ["moemoe", "ikki"])
def test_a_table_has_every_word_that_its_scripts_name(client, game):
    offered = set(re.findall(r'data-word="([^"]+)"', client.get(f"/learn/{game}/").text))
    other = "ikki" if game == "moemoe" else "moemoe"
    scripts = [path for path in Path(finders.find("cup/play")).glob("*.js") if not path.name.startswith(other)]
    named = {word for path in scripts for word in re.findall(r'\bsay\("([^"]+)"', path.read_text("utf-8"))}
    assert (len(named) > 30, named - offered) == (True, set())


def test_the_home_page_and_the_rules_lead_to_learning(client):
    make_event(2, game="ikki")
    assert ('href="/learn/"' in client.get("/").text, "/learn/ikki/" in client.get("/t/cup/rules/").text) == (
        True,
        True,
    )
    assert client.get("/learn/go/").status_code == 404


def test_every_attribute_has_a_drawing():
    assert [each for each in Attribute if not finders.find(f"cup/moemoe/art/{each}.svg")] == []


def test_each_card_to_cut_out_says_that_it_is_a_stand_in(client):
    page = unescape(client.get("/learn/cards/").text)
    assert (page.count("data-card="), page.count("· Stand-in deck"), page.count("one-page")) == (48, 48, 3)


def test_two_hanafuda_that_look_alike_and_score_differently_are_told_apart(client):
    chart = hanafuda_chart()
    cards = [each for month in chart for each in month.cards]
    assert len({(each.card.category, str(each.name), each.needs_mark, each.card.attribute) for each in cards}) == len(
        {(each.card.category, str(each.name), each.needs_mark) for each in cards}
    )
    moe = [str(each.name) for each in cards if each.card.attribute in (Attribute.MOE, Attribute.RAIN)]
    assert moe == ["crane", "curtain", "moon", "rain man", "phoenix"]
    assert client.get("/learn/hanafuda/").text.count(" ★</small>") == 10
