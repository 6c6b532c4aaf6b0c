import re

import pytest
from django.test import Client

from tests.events import LEAGUE, ORGANISER, entry_url, envelope, make_event, match_of, play, referee, write
from tests.tournament.api.script import Script
from tests.tournament.own_page.pages import Phone, fresh
from tests.tournament.timing.hall import WallClock, finish, text
from tournament.display.desk import tasks
from tournament.models import Absence, Schedule
from tournament.own_page.models import LONGEST_NOTICE, MOST_NOTICES
from tournament.services import departures, tokens
from tournament.services.timing.schedule import set_hall

DESK = "/organise/t/cup/"


@pytest.fixture
def event(owner):
    event = make_event("ABCD", LEAGUE, owner=owner, slug="cup")
    play(event, A=1, D=0)
    return event


@pytest.fixture
def api(owner):
    return Script(tokens.issue(owner))


def test_a_call_reaches_the_desk_and_the_referees_once_and_either_can_close_it(event, desk):
    set_hall(event, ORGANISER, tables=1)
    b, judge = Phone(event, "B"), referee(event)
    b.post("referee/"), b.post("referee/")
    [call] = tasks(event)
    assert (call.text, call.detail) == ("B is calling a referee.", "Table 1: A – B")
    assert call.text in desk.get(DESK).text
    assert call.url in judge.get("/referee/cup/").text
    judge.post(call.url)
    assert "A referee has been called" not in b.reads()
    b.post("referee/")
    desk.post(call.url)
    assert len(tasks(event)) == 1
    b.post("referee/cancel/")
    assert tasks(event) == []


def test_a_request_to_withdraw_is_private_and_ends_with_the_withdrawal(event, desk, client):
    b, player = Phone(event, "B"), event.players.get(name="B")
    b.post("withdraw/", note="Last train")
    [task] = tasks(event)
    assert (task.text, task.detail, desk.get(task.url).status_code) == ("B asks to withdraw.", "Last train", 200)
    assert "Last train" not in client.get("/t/cup/").text + str(list(event.changes.values()))
    departures.withdraw(player, ORGANISER)
    assert b.post("referee/").status_code == 409
    departures.reinstate(player, ORGANISER)
    assert tasks(event) == []
    b.post("withdraw/")
    desk.post(tasks(event)[0].dismiss_url)
    assert tasks(event) == []


def test_stepping_out_is_bounded_and_leaves_an_untimed_event_untimed(event, monkeypatch):
    WallClock(monkeypatch)
    b = Phone(event, "B")
    assert "more than 120 minutes" in text(b.post("away/", until="11:01"))
    b.post("away/", until="09:20")
    assert ([task.text for task in tasks(event)], Schedule.objects.count()) == (["B is away until 09:20."], 0)
    b.post("back/")
    assert not Absence.objects.exists()


def test_a_notice_reaches_players_the_public_and_the_projector_until_it_is_taken_down(event, desk, api):
    pages = [Phone(event, "B").home, "/t/cup/", "/t/cup/projector/slides/"]

    def shown():
        return ["Lunch &lt;b&gt;" in Client().get(page).text for page in pages]

    assert shown() == [False] * 3
    api.post("/notices", 201, text=" Lunch <b> ")
    assert shown() == [True] * 3
    [notice] = api.get("/notices")
    desk.post(f"{DESK}notices/{notice['id']}/take-down/")
    assert shown() == [False] * 3
    desk.post(f"{DESK}notices/", {"text": "Lunch <b>"})
    assert shown() == [True] * 3
    api.send("DELETE", f"/cup/notices/{api.get('/notices')[0]['id']}", expect=204)
    assert shown() == [False] * 3


def test_notices_have_limits_and_a_refused_one_is_handed_back(event, desk, api):
    for words in (" ", "x" * (LONGEST_NOTICE + 1), 5):
        api.post("/notices", 422, text=words)
    for _ in range(MOST_NOTICES):
        event.notices.create(text="Old")
    page = desk.post(f"{DESK}notices/", {"text": "One more"}).text
    assert ("Take an old one down first" in page, "One more" in page) == (True, True)


def test_cards_keep_their_links_until_one_is_renewed(event, desk, client):
    def printed():
        return re.findall(
            r'class="address">http://testserver(/p/.+?/)\?openExternalBrowser=1<', desk.get(f"{DESK}player-cards/").text
        )

    first = printed()
    assert (len(set(first)), printed()) == (4, first)
    page = f"{DESK}player-links/player-{event.players.get(name='B').pk}/"
    assert page in desk.get(f"{DESK}player-links/").text
    assert first[1] in desk.get(page).text
    desk.post(page)
    assert [client.get(address).status_code for address in first] == [200, 404, 200, 200]
    assert "/p/" not in desk.get(f"{DESK}history/").text


@pytest.mark.parametrize(
    ("kind", "replaces", "fields"),
    [
        ("undo", None, {}),
        ("strike", 1, {}),
        ("totals", None, {"score_0": 5, "score_1": 0}),
        ("forfeit", None, {"absent": 1}),
    ],
)
def test_only_the_organiser_lifts_a_withdrawals_walkover(event, kind, replaces, fields):
    departures.withdraw(event.players.get(name="B"), ORGANISER)
    match, judge = match_of(event, "B", "C"), referee(event)
    assert match.names == ["B", "C"]
    answer = judge.post(entry_url(match, kind, replaces), envelope(match) | fields | {"downstream": "guard"})
    assert "Only the organiser can change it" in text(answer)
    assert (fresh(match).status, match.sheet.entries.count()) == ("finished", 1)
    write(match, "totals", scores=[5, 0])
    assert match.sheet.scores == [5, 0]


def test_a_preview_names_the_action_that_it_confirms(event, desk):
    page = desk.post(f"{DESK}players/2/withdraw/", {"disqualify": 1, "reason": "Late"})
    assert "What you are about to save Disqualified B. Late" in text(page)


def test_the_desk_is_told_of_called_matches_that_the_api_calls_off(owner, desk, api):
    event = make_event("ABCD", LEAGUE, owner=owner, slug="cup")
    set_hall(event, ORGANISER, tables=2)
    finish(event, 1, 2)

    def told():
        return [task for task in tasks(event) if "called off" in task.text]

    api.post("/stages/1/cancel", from_round=2)
    [task] = told()
    assert (task.text.count("2"), sorted(re.findall("[A-D]", task.detail))) == (1, list("ABCD"))
    desk.post(task.url)
    assert told() == []
