import pytest
from django.test import Client

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, entry_url, envelope, make_event, match_of, referee
from tests.forms import send
from tournament.models import Match, RefereeLink
from tournament.services import departures

pytestmark = pytest.mark.django_db


def score(client, match, first=5):
    response = client.post(entry_url(match, "totals"), envelope(match) | {"score_0": first, "score_1": 3})
    match.refresh_from_db()
    return response


def confirm(client, match, seen=None):
    response = client.post(f"/referee/cup/matches/{match.pk}/confirm/", seen or envelope(match), follow=True)
    match.refresh_from_db()
    return response


def players_phone(judge, match):
    address = judge.post(f"/referee/cup/matches/{match.pk}/players/").context["address"]
    phone = Client()
    phone.get(address)
    phone.post("/referee/cup/name/", {"name": "A"})
    return phone


def test_by_default_a_referees_result_counts_at_once_and_players_get_no_link():
    event = make_event("ABCD", KNOCKOUT, slug="cup")
    judge, match = referee(event), match_of(event, "A", "D")
    judge.post(f"/referee/cup/matches/{match.pk}/players/")
    assert not RefereeLink.objects.filter(match=match).exists()
    score(judge, match)
    assert match.status == "finished"


def test_players_score_only_their_own_match_and_it_counts_once_a_referee_confirms_it():
    event = make_event("ABCD", KNOCKOUT, slug="cup", players_may_score=True)
    judge, match = referee(event), match_of(event, "A", "D")
    phone = players_phone(judge, match)
    assert score(phone, match_of(event, "B", "C")).status_code == 404
    score(phone, match)
    assert confirm(phone, match).status_code == 404
    assert (match.status, Match.objects.last().names[0]) == ("reported", "Winner of match 1")
    assert "Results to confirm" in judge.get("/referee/cup/").text

    confirm(judge, match)
    assert (match.status, Match.objects.last().names[0]) == ("finished", "A")
    assert "Ask a referee to correct it" in score(phone, match, first=0).text


def test_a_second_person_confirms_exactly_what_they_saw():
    event = make_event("ABCD", KNOCKOUT, slug="cup", needs_second_person=True)
    first, second, match = referee(event, name="Aoi"), referee(event, name="Ren"), match_of(event, "A", "D")
    score(first, match)
    assert "Another referee or the organiser" in confirm(first, match).text
    seen = envelope(match)
    score(first, match, first=6)
    assert "The sheet has changed" in confirm(second, match, seen).text
    assert match.status == "reported"
    confirm(second, match)
    assert match.status == "finished"


def enter(client, match, kind, replaces=None, **fields):
    assert client.post(entry_url(match, kind, replaces), envelope(match) | fields).status_code == 302
    match.refresh_from_db()


@pytest.fixture
def table():
    """A referee, the players' phone, and their match, in which A has won the first of two hands."""
    event = make_event("ABCD", LEAGUE, slug="cup", players_may_score=True, rules={"dealer_turns": 1})
    judge, match = referee(event), match_of(event, "A", "D")
    phone = players_phone(judge, match)
    enter(phone, match, "dealer", seat=1)
    enter(phone, match, "points", winner=0, points=5)
    return judge, phone, match


def test_a_referees_correction_or_undo_does_not_confirm_what_the_players_reported(table):
    judge, phone, match = table
    enter(phone, match, "points", winner=1, points=1)
    enter(judge, match, "points", replaces=3, winner=1, points=10)
    assert (match.status, match.sheet.scores) == ("reported", [5, 10])
    enter(judge, match, "undo")
    assert (match.status, match.sheet.scores) == ("reported", [5, 1])
    confirm(judge, match)
    assert match.status == "finished"


def test_nor_does_a_referees_last_hand_even_after_a_withdrawal_is_taken_back(table):
    judge, _phone, match = table
    player = match.seats.all()[0].player
    departures.withdraw(player, ORGANISER)
    departures.reinstate(player, ORGANISER)
    enter(judge, match, "points", winner=1, points=1)
    assert match.status == "reported"


def test_an_organisers_entry_counts_at_once(table, desk, owner):
    _judge, _phone, match = table
    match.group.stage.tournament.organisers.add(owner)
    enter(desk, match, "points", winner=1, points=1)
    assert match.status == "finished"


def test_a_second_person_is_another_phone_and_not_another_name():
    event = make_event("ABCD", KNOCKOUT, slug="cup", needs_second_person=True)
    first, namesake, match = referee(event, name="Aoi"), referee(event, name="Aoi"), match_of(event, "A", "D")
    score(first, match)
    first.post("/referee/cup/name/", {"name": "Ren"})
    confirm(first, match)
    assert match.status == "reported"
    confirm(namesake, match)
    assert match.status == "finished"


def test_a_players_code_can_be_shown_again_in_mid_match_and_revoked_by_itself(table):
    judge, phone, match = table
    other = players_phone(judge, match_of(match.group.stage.tournament, "B", "C"))
    sheet = f"/referee/cup/matches/{match.pk}/"
    code = send(judge, judge.get(sheet), "/players/")
    assert code.context["address"].endswith(f"{match.links.get().get_absolute_url()}?openExternalBrowser=1")
    send(judge, code, "/revoke/")
    assert [each.get("/referee/cup/").status_code for each in (phone, other, judge)] == [404, 200, 200]
    assert send(judge, judge.get(sheet), "/players/").context["address"] != code.context["address"]


def test_a_referee_who_scans_a_players_code_is_still_a_referee(table):
    judge, phone, match = table
    judge.get(match.links.get().get_absolute_url(), follow=True)
    elsewhere = match_of(match.group.stage.tournament, "B", "C")
    score(judge, elsewhere)
    enter(phone, match, "points", winner=1, points=1)
    confirm(judge, match)
    assert (elsewhere.status, match.status) == ("finished", "finished")


def test_a_referee_who_says_that_they_are_playing_is_a_player_in_that_match_alone(table):
    judge, _phone, match = table
    send(judge, judge.get(match.links.get().get_absolute_url(), follow=True))
    enter(judge, match, "points", winner=1, points=1)
    assert (confirm(judge, match).status_code, match.status) == (404, "reported")
    score(judge, elsewhere := match_of(match.group.stage.tournament, "B", "C"))
    assert elsewhere.status == "finished"


def test_taking_back_a_withdrawals_walkover_does_not_confirm_the_players_hands(table):
    judge, _phone, match = table
    departures.withdraw(leaver := match.seats.all()[0].player, ORGANISER)
    assert judge.post(entry_url(match, "undo"), envelope(match)).status_code == 422
    departures.reinstate(leaver, ORGANISER)
    enter(judge, match, "stop")
    assert match.status == "reported"
