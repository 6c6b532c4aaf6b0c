import pytest

from tests.tournament.api.script import Script
from tournament.services import tokens


@pytest.fixture
def api(owner):
    return Script(tokens.issue(owner))


@pytest.fixture
def outsider(django_user_model):
    return Script(tokens.issue(django_user_model.objects.create_user("outsider")))


@pytest.fixture
def anyone(db):
    return Script()
