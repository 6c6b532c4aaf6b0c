"""Every route, walked by everyone who has no business in an event."""

import re
from decimal import Decimal
from uuid import uuid4

import pytest
from django.apps import apps
from django.test import Client
from django.urls import get_resolver

from tests.events import KNOCKOUT, LEAGUE, ORGANISER, make_event, match_of, play, referee, standing
from tournament.services import referees, rulings

SECRET = "Hush"
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# Tables that a stranger's requests may rightly change.
OWN_BUSINESS = {"Session", "Attempt", "User"}


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def hushed_event(owner, is_public):
    names = [f"{SECRET} {letter}" for letter in "ABCD"]
    event = make_event(names, LEAGUE | {"advance": 2}, KNOCKOUT, owner=owner, slug="hidden", is_public=is_public)
    play(event, **{names[0]: 1, names[1]: 0})
    rulings.adjust_points(event.players.first(), ORGANISER, standing(event).group, Decimal(1), SECRET)
    referees.issue_link(event, ORGANISER)
    event.questions.create(position=1, label=SECRET)
    return event


def values_for(event):
    match = match_of(event, f"{SECRET} A", f"{SECRET} B")
    return {
        "slug": event.slug,
        "match_id": match.pk,
        "group_id": match.group_id,
        "link_id": event.referee_links.get().pk,
        "adjustment_id": event.players.first().adjustments.get().pk,
        "question_id": event.questions.get().pk,
        "kind": "totals",
        "key": "calculator",
        "token": "wrong",
        "spot": "opening",
    }, {
        "entry_id": str(uuid4()),
        "follows": str(match.sheet.version),
        "score_0": 5,
        "score_1": 3,
        "name": "Changed",
        "seed": 1,
        "text": "Defaced",
        "players": "Intruder",
        "sure": "on",
        "downstream": "replay",
    }


def everything():
    models = [model for model in apps.get_models() if model.__name__ not in OWN_BUSINESS]
    return {model.__name__: list(model.objects.order_by("pk").values_list()) for model in models}


def walk(client, values, body, methods=("get", "post", "put", "delete"), only=lambda route: "<" in route):
    for route in filter(only, routes()):
        # Anything not named is a number within the event, such as a stage's or a page's.
        path = PARAMETER.sub(lambda found: str(values.get(found[1], 1)), route)
        for method in methods:
            as_json = {"content_type": "application/json"} if path.startswith("/api/") and method != "get" else {}
            response = getattr(client, method)(path, None if method == "get" else body, **as_json)
            yield f"{method} {path}", response.status_code, b"".join(response).decode(errors="replace")


@pytest.fixture
def rival(django_user_model):
    user = django_user_model.objects.create_user("rival")
    return user, make_event("WXYZ", owner=user, slug="other")


def stranger(who, rival):
    user, their_event = rival
    client = referee(their_event) if who == "referee" else Client()
    if who == "organiser":
        client.force_login(user)
    return client


@pytest.mark.parametrize("is_public", [False, True])
@pytest.mark.parametrize("who", ["outsider", "referee", "organiser"])
@pytest.mark.slow
def test_a_stranger_can_write_nothing_and_cannot_see_a_draft(owner, rival, who, is_public):
    client = stranger(who, rival)
    values, body = values_for(hushed_event(owner, is_public))
    before = everything()
    answers = [*walk(client, values, body), *walk(client, values, body, ["get"], lambda route: "<" not in route)]
    assert everything() == before
    assert [request for request, status, _ in answers if status >= 500] == []
    seen = [request for request, _, text in answers if SECRET in text]
    assert [request for request in seen if not (is_public and request.startswith(("get /t/", "get /api/")))] == []
    assert bool(seen) == is_public


@pytest.mark.parametrize("who", ["referee", "organiser"])
def test_their_own_event_is_no_way_to_another_events_rows(owner, rival, who):
    client = stranger(who, rival)
    values, body = values_for(hushed_event(owner, is_public=False))
    before = everything()
    by_id = re.compile(r"<(\w+:)?(match|group|link|adjustment|question)_id>").search
    answers = list(walk(client, values | {"slug": "other"}, body, only=by_id))
    assert everything() == before
    assert [request for request, status, text in answers if SECRET in text or status >= 500] == []


def test_the_same_walk_lets_the_events_own_organiser_see_and_write(owner, desk):
    event = hushed_event(owner, is_public=False)
    values, body = values_for(event)
    seen = {request: text for request, status, text in walk(desk, values, body, ["get"]) if status == 200}
    assert SECRET in seen["get /t/hidden/"]
    assert SECRET in seen["get /organise/t/hidden/"]
    statuses = {status for _, status, _ in walk(desk, values, body, ["post"], lambda route: "/referee/" in route)}
    assert match_of(event, f"{SECRET} A", f"{SECRET} B").sheet.scores == [5, 3]
    assert max(statuses) < 500


def test_an_event_made_private_no_longer_comes_out_of_the_cache(client, desk, drawn_2002):
    etag = client.get("/t/cup/")["ETag"]
    desk.post(
        "/organise/t/cup/settings/",
        {"name": "Cup", "slug": "cup", "time_zone": "UTC", "on_withdrawal": "annul", "forfeit_score": 0},
    )
    assert "no-store" in desk.get("/t/cup/")["Cache-Control"]
    assert (
        client.get("/t/cup/").status_code == client.get("/t/cup/", headers={"If-None-Match": etag}).status_code == 404
    )
