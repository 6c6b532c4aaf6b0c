"""The body of the API's PATCH on an event."""

from datetime import date, datetime
from typing import Annotated, Any

from django.utils.translation import gettext as _
from ninja.errors import HttpError
from pydantic import Field, StrictInt, StrictStr

from tournament.forms.timing import YEARS, HoursForm
from tournament.models import Tournament
from tournament.services.writing import Refused
from tournament.views.api.bodies import Body, OneLine


class EventChanges(Body):
    """A key that is left out stays as it is, and null empties any but the name."""

    name: OneLine = Field("", min_length=1, max_length=100)
    description: StrictStr | None = Field(None, max_length=2000, description="Markdown.")
    starts_at: StrictStr | None = Field(
        None, max_length=40, description="ISO 8601, or a day alone. With no offset, in the event's time zone."
    )
    venue: Annotated[OneLine, Field(max_length=200)] | None = None
    fee: Annotated[OneLine, Field(max_length=100)] | Annotated[StrictInt, Field(ge=0, lt=10**12)] | None = Field(
        None, description="Shown as it is sent."
    )
    contact: Annotated[OneLine, Field(max_length=200)] | None = None

    def fields_for(self, event: Tournament) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True)
        fields = _hours(event, given.pop("starts_at")) if "starts_at" in given else {}
        fields |= {name: "" if value is None else str(value) for name, value in given.items()}
        return fields | ({"is_markdown": True} if "description" in given else {})


def _hours(event: Tournament, text: str | None) -> dict[str, Any]:
    if not text:
        return {"day": None, "starts": None, "closes": None}
    start = _read_start(event, text)
    if not isinstance(start, datetime):
        return {"day": start, "starts": None, "closes": None}
    hours = {"day": start.date(), "starts": start.time().replace(microsecond=0)}
    closes = event.schedule.closes if hasattr(event, "schedule") else None
    if not HoursForm(hours | {"closes": closes}).is_valid():
        raise Refused(
            _("The hall closes at %s, before that start. Change it on the planner first.") % f"{closes:%H:%M}"
        )
    return hours


def _read_start(event: Tournament, text: str) -> date | datetime:
    """As the hall's own clock will show it."""
    try:
        start = datetime.fromisoformat(text)
        start = start.astimezone(event.zone) if start.tzinfo else start
    except (ValueError, OverflowError):
        raise HttpError(422, _("“starts_at” must be in ISO 8601, such as 2027-03-14T13:00:00+09:00.")) from None
    if start.year not in YEARS:
        raise HttpError(422, _("Give a year from %d to %d.") % (YEARS[0], YEARS[-1]))
    return start.date() if len(text) <= len("2027-03-14") else start
