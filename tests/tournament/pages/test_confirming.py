import pytest
from django.test import Client

from tests.events import KNOCKOUT, entry_url, envelope, make_event, match_of, referee
from tournament.models import Match, RefereeLink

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
