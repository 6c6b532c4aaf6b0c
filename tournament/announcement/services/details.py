"""Saving what an announcement says. Its date and number of places belong to the schedule and to sign-up."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from tournament.models import Schedule, SignUp, Tournament
from tournament.pictures.jpeg import Jpeg
from tournament.pictures.services import add_picture
from tournament.services import events, signup
from tournament.services.timing.schedule import set_hall
from tournament.services.writing import Author, write_transaction, writing

_HOURS = ("day", "starts", "closes")
_SIGN_UP = ("cap", "outside_form")


def announce(event: Tournament, by: Author, **fields: Any) -> None:
    """All of it or none. An event gets a schedule or a sign-up only once there is something to put in it."""
    hours = {name: fields.pop(name) for name in _HOURS if name in fields}
    places = {name: fields.pop(name) for name in _SIGN_UP if name in fields}
    with write_transaction():
        if fields:
            events.update_event(event, by, **fields)
        if _differs(Schedule.objects.filter(tournament=event).first() or Schedule(), hours):
            set_hall(event, by, **hours)
        if _differs(SignUp.objects.filter(tournament=event).first() or SignUp(), places):
            signup.set_up(event, by, **places)


def set_picture(event: Tournament, by: Author, jpeg: Jpeg | None) -> None:
    with writing(event, by, "event_picture_changed") as write:
        # First, to make room for the new one.
        write.tournament.pictures.filter(pk=write.tournament.picture_id or 0).delete()
        write.tournament.picture = add_picture(write, jpeg) if jpeg else None
        write.tournament.save(update_fields=["picture"])


def _differs(row: models.Model, fields: Mapping[str, Any]) -> bool:
    return any(getattr(row, name) != value for name, value in fields.items())
