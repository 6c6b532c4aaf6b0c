from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest
from django.template import defaulttags
from django.utils import timezone

from scoring.models import Entry
from tournament.models import PlayerLink
from tournament.play.services import heartbeat, steward, sweeping


class Time:
    """The site's clock, which stands still until it is moved."""

    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)

    def skip(self, seconds):
        """With the server down."""
        self.now += timedelta(seconds=seconds)

    def wait(self, seconds, *polling):
        """With the server up and sweeping, and these phones looking in at the end."""
        heartbeat.downtime(self._milliseconds)
        self.skip(seconds)
        heartbeat.Heartbeat.objects.update(beat_at=self._milliseconds)
        sweeping.sweep()
        for phone in polling:
            phone.look()

    @property
    def _milliseconds(self):
        return round(self.now.timestamp() * 1000)


@pytest.fixture(autouse=True)
def _seeded_site(monkeypatch):
    monkeypatch.setattr(steward, "RANDOM", Random(0))
    heartbeat.forget()
    yield
    heartbeat.forget()


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    # A print-out says when it was made.
    monkeypatch.setattr(defaulttags, "datetime", SimpleNamespace(now=lambda tz: time.now.astimezone(tz)))
    # A field keeps the function that it was declared with.
    for field in (Entry._meta.get_field("written_at"), PlayerLink._meta.get_field("issued_at")):
        monkeypatch.setattr(field, "_get_default", lambda: time.now)
    return time
