"""The work of a page or a save must not grow with the event."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import KNOCKOUT, LEAGUE, entry_url, envelope, make_event, write
from tournament.models import Match

SHAPES = {
    "groups": lambda size: [LEAGUE | {"group_count": size // 4}, KNOCKOUT],
    "swiss": lambda size: [{"format": "swiss", "advance": 4}, KNOCKOUT],
    "knockout": lambda size: [KNOCKOUT],
}


def counts(client, owner, shape, size):
    event = make_event(size, *SHAPES[shape](size), owner=owner, slug=f"cup{size}")
    earlier, match = Match.objects.of(event).to_play()[:2]
    write(earlier, "totals", scores=[1, 0])
    public, desk = f"/t/{event.slug}/", f"/organise/t/{event.slug}/"
    client.get(public)
    found = {}

    def count(name, method, path, data=None):
        with CaptureQueriesContext(connection) as queries:
            assert method(path, data).status_code in (200, 302)
        found[name] = len(queries)

    for kind, fields in {
        "dealer": {"seat": 0},
        "hand": {"winner": 0, "yaku": "sword"},
        "totals": {"score_0": 5, "score_1": 0},
    }.items():
        count(kind, client.post, entry_url(match, kind), envelope(match) | fields)
    for page in ("", "", "matches/", "players/", "players/1/", "groups/1-1/", "rules/", "results/"):
        count(f"public {page} {len(found)}", client.get, public + page)
    for page in ("", "players/", "stages/", "history/", "referees/"):
        count(f"organiser {page}", client.get, desk + page)
    count("matches", client.get, f"/referee/{event.slug}/")
    count("sheet", client.get, f"/referee/{event.slug}/matches/{match.pk}/")
    return found


@pytest.mark.parametrize("shape", SHAPES)
def test_pages_and_saves_make_as_many_queries_for_64_players_as_for_16(desk, owner, shape):
    assert counts(desk, owner, shape, 64) == counts(desk, owner, shape, 16)
