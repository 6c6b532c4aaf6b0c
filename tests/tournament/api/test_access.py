import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.events import LEAGUE
from tests.tournament.api.script import Script, stamped
from tournament.models import Tournament
from tournament.models.tokens import ApiToken
from tournament.services import tokens
from tournament.views.api.access import GUESSES

# Enough for any request to get past its schema, and on to the check of who sent it.
BODIES = {
    "result": {"scores": [1, 0]},
    "entries": {"kind": "stop"},
    "undo": {},
}
PLAIN_BODIES = {
    "players": {"players": ["Z"]},
    "cancel": {"from_round": 1},
    "notices": {"text": "Lunch"},
    "accept": {"group": "A"},
    "clubs": {"clubs": {"A": "North"}},
    "sit-outs": {"rounds": [1]},
    "pairings": {"round": 1, "tables": [["A", "B"]]},
    "matches": {"players": ["A", "B"]},
    "lots": {"order": ["A", "B"]},
}


def requests_to_the_event(client, match):
    """Every method and address that the OpenAPI description has under one event, with a body for each."""
    bodies = {name: stamped(match, **body) for name, body in BODIES.items()} | PLAIN_BODIES
    bodies["confirm"] = {"version": match["version"]}
    for template, methods in client.get("/api/v1/openapi.json").json()["paths"].items():
        path = template.removeprefix("/api/v1/tournaments").format(slug="cup", match_id=match["id"], number=1, stage=1)
        # A seat is a player's, and not an organiser's: tests/tournament/play/ has its tests.
        for method in methods if path and not path.endswith("/play") else ():
            yield method.upper(), path, bodies.get(path.rpartition("/")[2], {})


def is_public(method, path):
    return method == "GET" and not path.endswith("/clubs")


def test_anyone_reads_a_public_event_and_only_its_organisers_write(api, outsider, anyone, client):
    revision = api.create("AB", LEAGUE)["revision"]
    requests = list(requests_to_the_event(client, api.match()))
    for method, path, body in requests:
        anyone.send(method, path, body, expect=200 if is_public(method, path) else 401)
        outsider.send(method, path, body, expect=200 if is_public(method, path) else 403)
    assert (len(requests), api.get()["revision"]) == (31, revision)


def test_a_draft_is_not_there_for_anyone_but_its_organisers(api, outsider, anyone, client):
    api.create("AB", LEAGUE, public=False)
    for method, path, body in requests_to_the_event(client, api.match()):
        outsider.send(method, path, body, expect=404)
        anyone.send(method, path, body, expect=404 if is_public(method, path) else 401)
    assert [len(each.send("GET", "")) for each in (api, outsider, anyone)] == [1, 0, 0]


def test_being_signed_in_to_the_pages_gives_no_right_to_write(api, desk):
    api.create("AB", LEAGUE)
    response = desk.delete("/api/v1/tournaments/cup")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    api.send("DELETE", "/cup", expect=204)
    assert not Tournament.objects.exists()


def test_the_history_names_the_organiser_whose_token_wrote(api):
    api.create("AB", LEAGUE)
    api.play(A=1, B=0)
    assert set(Tournament.objects.get().changes.values_list("author", flat=True)) == {"owner"}


def test_a_token_is_shown_once_stored_hashed_and_dead_once_revoked(desk):
    token = re.search(r'id="new-token">(.+?)<', desk.post("/organise/api-tokens/", {"label": "<b>bot"}).text)[1]
    assert token not in str(list(ApiToken.objects.values()))
    Script(token).create("AB", LEAGUE)
    page = desk.get("/organise/api-tokens/").text
    assert (token in page, "&lt;b&gt;bot" in page, "last used" in page) == (False, True, True)
    desk.post(f"/organise/api-tokens/{ApiToken.objects.get().pk}/revoke/")
    Script(token).get(expect=401)


def test_nobody_revokes_or_sees_the_token_of_another(desk, outsider):
    token = ApiToken.objects.get()
    assert token.ending not in re.sub(r'value="\w+"', "", desk.get("/organise/api-tokens/").text)
    desk.post(f"/organise/api-tokens/{token.pk}/revoke/")
    outsider.send("GET", "")


def test_the_token_of_an_account_that_is_switched_off_is_dead(api, owner):
    owner.is_active = False
    owner.save()
    api.send("GET", "", expect=401)


def test_guessing_is_throttled_but_reading_without_a_token_is_not(api, anyone):
    for _ in range(GUESSES.limit):
        Script("moe_guess").send("GET", "", expect=401)
    response = api.client.get("/api/v1/tournaments")
    assert (response.status_code, response["Retry-After"]) == (429, "600")
    anyone.send("GET", "")


@pytest.mark.django_db(transaction=True)
def test_the_command_prints_only_a_token_and_makes_the_account_once():
    printed = StringIO()
    for _ in range(2):
        call_command("api_token", "はいぼく", stdout=printed)
    first, second = printed.getvalue().splitlines()
    assert first != second
    assert tokens.holder(first) == tokens.holder(second)
    assert (tokens.holder(first).username, tokens.holder(first).has_usable_password()) == ("はいぼく", False)


@pytest.mark.parametrize("name", ["", "two words", "x" * 151])
def test_the_command_refuses_a_name_that_no_account_can_have(name):
    with pytest.raises(CommandError, match="cannot be a name") as refusal:
        call_command("api_token", name)
    assert refusal.value.returncode == 2
