import pytest

from tests.events import ORGANISER, make_event, match_of, write
from tests.games.moemoe.notation import deck_rows
from tournament.services.equipment import set_equipment


@pytest.fixture
def event(owner):
    return make_event(["Aoi", "Ben", "Chie"], owner=owner, slug="cup", rules={"glasses_rule": "family"})


@pytest.fixture
def with_real_deck(event):
    set_equipment(event, ORGANISER, {"deck": deck_rows()})


@pytest.fixture
def match(event):
    """Seat 1 deals, so that a record's seats differ from the sheet's."""
    match = match_of(event, "Aoi", "Ben")
    write(match, "dealer", seat=1)
    return match
