import pytest

from tests.events import ORGANISER, make_event
from tournament.announcement.services.questions import add_question
from tournament.services import signup


@pytest.fixture
def event(owner):
    """Weeks ahead: it has no players."""
    return make_event(0, {"format": "league"}, {"format": "knockout"}, owner=owner, slug="cup", outline="groups")


@pytest.fixture
def asked(event):
    """Sign-up is open, and asks a private text, a public choice and a private tick."""
    signup.set_up(event, ORGANISER, is_open=True, cap=3)
    return [
        add_question(event, ORGANISER, label="お名前", kind="text", is_required=True),
        add_question(event, ORGANISER, label="<i>経験", kind="choice", choices=["初めて", "常連"], is_public=True),
        add_question(event, ORGANISER, label="打ち上げ", kind="tick"),
    ]
