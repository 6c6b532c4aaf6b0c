from uuid import uuid4

import pytest
from django.urls import reverse

from tests.events import ORGANISER, make_event
from tournament.services import signup


@pytest.fixture
def event(owner):
    """With no players yet, and three places on offer."""
    event = make_event(0, owner=owner, slug="cup", outline="groups")
    signup.set_up(event, ORGANISER, is_open=True, cap=3)
    return event


@pytest.fixture
def sign_up(client, event):
    def sign_up(handle, address="127.0.0.1", **fields):
        data = {"handle": handle, "token": uuid4()} | fields
        return client.post(reverse("signup:form", args=["cup"]), data, follow=True, REMOTE_ADDR=address)

    return sign_up
