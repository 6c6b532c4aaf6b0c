import pytest
from django.test import Client
from django.urls import reverse

from tests.events import ORGANISER, entry_url, envelope, match_of, referee
from tests.tournament.referee.phones import B, Phone, hidden_fields
from tournament.models import Group
from tournament.services import referees, stages

pytestmark = pytest.mark.django_db


def test_a_link_for_one_group_lists_and_scores_that_group_alone(drawn_2002):
    client = referee(drawn_2002, Group.objects.get(name="黒組"))
    listed = client.get(reverse("referee:matches", args=["cup"])).text
    assert "緋山" in listed
    assert "すけぞー" not in listed
    for players, status in ((("緋山", "及川"), 302), (("すけぞー", "かいと"), 404)):
        match = match_of(drawn_2002, *players)
        sent = client.post(entry_url(match, "totals"), envelope(match) | {"score_0": 1, "score_1": 0})
        assert sent.status_code == status
        assert match.sheet.entries.exists() == (status == 302)


def test_the_match_under_way_is_listed_first(drawn_2002):
    last_round = match_of(drawn_2002, stage=1)
    phone = Phone.at(last_round)
    phone.send("dealer", seat=B)
    assert phone.client.get(reverse("referee:matches", args=["cup"])).context["to_play"][0] == last_round


def return_to_the_form(phone, action):
    assert "What you entered is kept." in phone.text
    assert phone.post(action, hidden_fields(phone.source) | {"review": "yes"}) == 200
    assert phone.ticked >= {("winner", B), ("yaku", "sword"), ("yaku", "ears")}


def test_a_revoked_link_writes_nothing_and_a_new_one_gets_the_hand_back(phone, event):
    action, data = phone.fill("hand", winner=B, yaku=["sword", "ears"])
    referees.revoke_link(event.referee_links.get(), ORGANISER)
    assert phone.client.get(phone.sheet_url).status_code == 404
    assert phone.post(action, data) == 404

    phone.client.get(referees.issue_link(event, ORGANISER).get_absolute_url())
    return_to_the_form(phone, action)
    assert phone.totals == ["0", "0"]
    phone.hand(B, "sword", "ears")
    assert phone.totals == ["0", "12"]


def test_a_hand_sent_before_giving_a_name_again_is_kept(phone, event):
    action, data = phone.fill("hand", winner=B, yaku=["sword", "ears"])
    phone.client.cookies.clear()
    phone.client.get(event.referee_links.get().get_absolute_url())
    assert phone.post(action, data) == 404
    phone.client.post(reverse("referee:name", args=[event.slug]), {"name": "Ref"})
    return_to_the_form(phone, action)


def test_a_bad_csrf_token_writes_nothing_and_loses_nothing(phone, match):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = phone.client.cookies
    phone.client = strict
    action, data = phone.fill("hand", winner=B, yaku=["sword", "ears"])
    del strict.cookies["csrftoken"]
    assert phone.post(action, data) == 403

    return_to_the_form(phone, action)
    assert match.sheet.entries.count() == 1
    phone.hand(B, "sword", "ears")
    assert phone.totals == ["0", "12"]


def test_only_a_saved_entry_gets_a_receipt(phone):
    action, data = phone.fill("hand", winner=B)
    refused = phone.client.post(action, data, headers={"X-Outbox": "1"})
    saved = phone.client.post(action, data | {"yaku": "ears"}, headers={"X-Outbox": "1"})
    assert "X-Entry-Saved" not in refused
    assert [saved["X-Entry-Saved"]] == data["entry_id"]


def test_an_entry_for_a_match_that_was_drawn_away_comes_back_with_that_reason(drawn_2002):
    client, match = referee(drawn_2002), match_of(drawn_2002, "緋山", "及川")
    address, entry = entry_url(match, "totals"), envelope(match) | {"score_0": 43, "score_1": 3}
    stages.draw_groups(drawn_2002.stages.first(), ORGANISER, "random")
    response = client.post(address, entry)
    assert (response.status_code, "made the draw again" in response.text) == (404, True)
    assert 'name="score_0" value="43"' in response.text
