import pytest

from tests.tournament.timing.hall import WallClock


@pytest.fixture(autouse=True)
def wall(db, monkeypatch):
    return WallClock(monkeypatch)
