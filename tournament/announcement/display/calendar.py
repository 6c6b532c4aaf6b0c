"""The event as an iCalendar file."""

from datetime import UTC, date, datetime, timedelta
from uuid import NAMESPACE_OID, uuid5

from django.conf import settings
from django.urls import reverse
from icalendar import Calendar, Event

from tournament.announcement.display.description import description_text
from tournament.display.finishes import held_at
from tournament.models import Tournament

# Only these can change what the file says, so nothing else makes a calendar take it for an update.
_EDITS = ("event_changed", "hall_changed")


def calendar_file(event: Tournament) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//MoeMoe Cup//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    calendar.add_component(_entry(event))
    return bytes(calendar.to_ical())


def _entry(event: Tournament) -> Event:
    edit = event.changes.filter(action__in=_EDITS).first()
    properties = {
        # Not its own uuid, which is new after an import and would put it in a calendar twice.
        "uid": str(uuid5(NAMESPACE_OID, event.created_at.astimezone(UTC).isoformat())),
        "dtstamp": (edit.made_at if edit else event.created_at).astimezone(UTC),
        "sequence": edit.revision if edit else 0,
        "summary": event.name,
        "location": event.venue,
        "contact": event.contact,
        "description": "\n\n".join(filter(None, [description_text(event), event.fee])),
        "url": _address(event),
        "status": "" if event.day else "TENTATIVE",
        **_times(event),
    }
    entry = Event()
    for name, value in properties.items():
        if value:
            entry.add(name, value)
    return entry


def _times(event: Tournament) -> dict[str, date | datetime | None]:
    if event.starts_at:
        closes_at = event.schedule.closes_at
        return {"dtstart": event.starts_at.astimezone(UTC), "dtend": closes_at and closes_at.astimezone(UTC)}
    # An entry must have a start. With no day, it takes the one that lists and careers give the event.
    day = held_at(event).date()
    return {"dtstart": day, "dtend": day + timedelta(days=1)}


def _address(event: Tournament) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{reverse('announcement:about', args=[event.slug])}"
    return event.site_address
