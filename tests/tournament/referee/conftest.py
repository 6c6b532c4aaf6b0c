import pytest

from tests.events import make_event, match_of, write
from tests.tournament.referee.phones import Phone


@pytest.fixture
def event(db, owner):
    return make_event(["A", "B"], owner=owner, rules={"glasses_rule": "family", "dealer_turns": 2})


@pytest.fixture
def match(event):
    """A, in seat 0, deals first."""
    match = match_of(event)
    assert match.names == ["A", "B"]
    write(match, "dealer", seat=0)
    return match


@pytest.fixture
def phone(match):
    return Phone.at(match)
