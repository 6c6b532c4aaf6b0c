"""How this computer stands: its addresses, its backups, and the check for the evening before."""

import json
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.db import connection
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.hosting import launching
from tournament.hosting.backups import Reason, stored_backups
from tournament.hosting.damage import damage_in
from tournament.hosting.launching import Laptop
from tournament.hosting.network import named_addresses
from tournament.models import Change, Tournament

# A day's automatic backups of an event with its pictures.
_LEAST_FREE_BYTES = 2**30
_CLOCKS_MAY_DIFFER = timedelta(minutes=2)
_RECENT = timedelta(hours=24)


class Arrival(NamedTuple):
    """The last phone that opened the test page."""

    at: float
    host: str
    # Its clock less this computer's, in seconds, if it said.
    ahead_by: float | None

    @property
    def when(self) -> str:
        return on_this_clock(self.at)


@dataclass(frozen=True)
class Finding:
    title: str
    is_fine: bool
    text: str


def database_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def addresses() -> dict[str, str]:
    return named_addresses(ifaddr.get_adapters())


def address_in_use() -> str:
    return urlsplit(settings.LAN_URL).hostname or ""


def last_arrival() -> Arrival | None:
    """Only a recent one at today's address says that phones get through."""
    try:
        arrival = Arrival(*json.loads(launching.file("arrival.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    is_recent = abs(timezone.now().timestamp() - arrival.at) < _RECENT.total_seconds()
    return arrival if is_recent and arrival.host == address_in_use() else None


def on_this_clock(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC).astimezone():%Y-%m-%d %H:%M}" if seconds else ""


def automatic_backups() -> dict[str, str]:
    """By file name, when and why each was made."""
    reasons = {
        Reason.PLAY: _("during play"),
        Reason.UPGRADE: _("before an upgrade"),
        Reason.REPLACE: _("before an event was replaced"),
        Reason.RESTORE: _("before a restore"),
    }
    return {
        file.name: f"{on_this_clock(file.stat().st_mtime)} ({words})"
        for file in stored_backups(settings.DATA_FOLDER)
        for reason, words in reasons.items()
        if file.stem.endswith(reason)
    }


def findings() -> list[Finding]:
    checks = {
        _("Disk"): _disk,
        _("Database"): _database,
        _("Clock"): _clock,
        _("Time zone"): _time_zone,
        _("Address for phones"): _address,
        _("Backup"): _backup,
    }
    return [Finding(title, *next(check())) for title, check in checks.items()]


# Each check gives its complaints, and then what to say if there were none. Only the first is shown.
_Verdicts = Iterator[tuple[bool, str]]


def _disk() -> _Verdicts:
    free = shutil.disk_usage(settings.DATA_FOLDER).free
    if free < _LEAST_FREE_BYTES:
        yield False, _("Only %d MB is free. Delete something, so that results can be saved.") % (free // 2**20)
    yield True, _("%d GB is free.") % (free // 2**30)


def _database() -> _Verdicts:
    if (database := database_file()) and (damage := damage_in(database)):
        yield False, _("It is damaged (%s). Restore a backup.") % damage
    yield True, _("No damage was found.") if database else _("PostgreSQL is not checked for damage.")


def _clock() -> _Verdicts:
    now, arrival = timezone.now(), last_arrival()
    shown = on_this_clock(now.timestamp())
    latest = Change.objects.aggregate(at=Max("made_at"))["at"]
    if latest and latest > now + _CLOCKS_MAY_DIFFER:
        yield False, _("It says %s, which is before the latest thing that was saved. Set the clock.") % shown
    if arrival is None or arrival.ahead_by is None:
        yield False, _("It says %s. Compare that with your phone, or open the test page on one.") % shown
    elif abs(arrival.ahead_by) > _CLOCKS_MAY_DIFFER.total_seconds():
        yield False, _("It differed from a phone's by %d minutes. Set the clock.") % round(abs(arrival.ahead_by) / 60)
    yield True, _("It says %s, and agreed with a phone.") % shown


def _time_zone() -> _Verdicts:
    here = timezone.now().astimezone()
    for event in Tournament.objects.filter(champion=None).only("name", "time_zone")[:20]:
        if here.astimezone(event.zone).utcoffset() != here.utcoffset():
            message = _("This computer is on UTC%(offset)s, but “%(event)s” is on %(zone)s. Change one of them.")
            yield False, message % {"offset": f"{here:%z}", "event": event, "zone": event.time_zone}
    yield True, _("This computer is on UTC%s, as its coming events are.") % f"{here:%z}"


def _address() -> _Verdicts:
    if not settings.LAN_URL:
        yield False, _("Phones are not let in yet.")
    if address_in_use() not in addresses():
        yield False, _("This computer is no longer at %s. Choose its address again.") % address_in_use()
    if last_arrival() is None:
        yield False, _("No phone has opened the test page at %s yet.") % settings.LAN_URL
    yield True, _("A phone has reached %s. On another network, choose the address again.") % settings.LAN_URL


def _backup() -> _Verdicts:
    if database_file() is None:
        yield False, _("Back up PostgreSQL with pg_dump.")
    if Change.objects.filter(made_at__gt=datetime.fromtimestamp(Laptop.read().backed_up_at, UTC)).exists():
        yield False, _("There are changes that are in no backup file of yours. Save one to another disk.")
    yield True, _("No event has changed since your last backup file.")
