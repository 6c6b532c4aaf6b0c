"""Two real servers on one database: SQLite, or PostgreSQL if DATABASE_URL names it."""

import time
from urllib.request import Request

import pytest

from tests.events import ORGANISER, make_event, play
from tests.serving import manage_after
from tests.tournament.test_nothing_lost import serve  # noqa: F401
from tournament.services import events, tokens
from tournament.shortcut import TRUST_SECONDS

pytestmark = pytest.mark.slow
# On PostgreSQL there would be one for each core, and a worker knows only its own writes.
ONE_WORKER = manage_after("import os; os.cpu_count = lambda: 1")


def test_each_server_follows_its_own_writes_at_once_and_the_others_within_the_second(serve, owner):  # noqa: F811
    event = make_event("AB", owner=owner, slug="cup")
    first, second = sites = serve(command=ONE_WORKER), serve(command=ONE_WORKER)

    def statuses(headers=None):
        return [site.get("/t/cup/", headers).status for site in sites for _ in range(2)]

    page = first.get("/t/cup/")
    assert first.get("/t/cup/").headers["Content-Security-Policy"] == page.headers["Content-Security-Policy"]
    assert statuses({"If-None-Match": page.headers["ETag"]}) == [304] * 4
    assert statuses({"Host": "other.example"}) == [400] * 4

    play(event, A=4321, B=0)
    time.sleep(TRUST_SECONDS)
    assert ["4321" in site.get("/t/cup/").text for site in sites] == [True, True]

    events.update_event(event, ORGANISER, is_public=False)
    time.sleep(TRUST_SECONDS)
    assert statuses() == [404] * 4

    events.update_event(event, ORGANISER, is_public=True)
    token = {"Authorization": f"Bearer {tokens.issue(owner)}"}
    assert statuses() == [200] * 4
    first.opener.open(Request(f"{first.url}/api/v1/tournaments/cup", headers=token, method="DELETE")).close()
    assert first.get("/t/cup/").status == 404
    time.sleep(TRUST_SECONDS)
    assert second.get("/t/cup/").status == 404
