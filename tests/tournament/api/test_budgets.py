"""How many statements a save through the API makes, in an event of 64 players. Savepoints are not counted."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.events import KNOCKOUT, LEAGUE


@pytest.fixture
def match(api):
    api.create(64, LEAGUE | {"groups": 16}, KNOCKOUT)
    return api.ready()[0]


@contextmanager
def budget(*, before_the_lock, in_all):
    with CaptureQueriesContext(connection) as captured:
        yield
    statements = [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]
    listing = "\n".join(statements)
    assert [sql.startswith("UPDATE") for sql in statements].index(True) == before_the_lock, listing
    assert len(statements) == in_all, listing


def test_a_hand_in_mid_match_keeps_to_its_budget(api, match):
    sheet = api.enter(match, "dealer", seat=0)
    with budget(before_the_lock=5, in_all=10):
        sheet = api.enter(sheet, "points", winner=0, points=14)
    assert (sheet["scores"], sheet["status"]) == ([14, 0], "playing")


def test_a_result_keeps_to_its_budget(api, match):
    with budget(before_the_lock=5, in_all=14):
        sheet = api.result(match, [12, 7])
    assert (sheet["scores"], sheet["status"]) == ([12, 7], "finished")


def test_the_answer_to_a_write_is_what_a_read_then_gives(api, match):
    writes = [
        lambda sheet: api.enter(sheet, "dealer", seat=0),
        lambda sheet: api.enter(sheet, "hand", winner=0, yaku={"sword": None}),
        lambda sheet: api.enter(sheet, "points", replaces=2, winner=1, points=3),
        lambda sheet: api.result(sheet, [1, 2], replace_hands=True),
        lambda sheet: api.result(sheet, [2, 1]),
        api.undo,
        api.undo,
        lambda sheet: api.enter(sheet, "forfeit", absent=[1]),
    ]
    sheet, statuses = match, []
    for write in writes:
        sheet = write(sheet)
        assert sheet == api.get(f"/matches/{match['id']}")
        statuses.append(sheet["status"])
    assert statuses == ["playing"] * 3 + ["finished"] * 3 + ["playing", "finished"]
