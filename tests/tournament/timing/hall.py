"""An afternoon in a Tokyo hall, with a wall clock that a test can set."""

import re
from datetime import UTC, date, datetime, time
from html import unescape
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from scoring.models import Entry
from tests.events import ORGANISER, make_event, write
from tests.forms import go_ahead
from tournament.display.timing import calls
from tournament.forecast.advice import advise
from tournament.forecast.outlook import outlook, schedule_of
from tournament.services.timing.schedule import set_hall

DAY = date(2027, 2, 27)
HOURS = {"day": DAY, "starts": time(13), "closes": time(15, 30), "briefing": 0}


def at(hour):
    return datetime.combine(DAY, time.fromisoformat(hour), ZoneInfo("Asia/Tokyo")).astimezone(UTC)


class WallClock:
    def __init__(self, monkeypatch):
        self.set("09:00")
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        # A field keeps the function that it was given.
        monkeypatch.setattr(Entry._meta.get_field("written_at"), "_get_default", lambda: self.now)

    def set(self, hour):
        self.now = at(hour)


def cup(owner=None, players=8, groups=2, rules=None, **hall):
    """Shaped like the 2002 championship. Group A is P1, P4, P5 and P8."""
    stages = {"format": "league", "group_count": groups}, {"format": "knockout", "rules": {"dealer_turns": 3}}
    event = make_event(players, *stages, owner=owner, rules={"dealer_turns": 2, **(rules or {})})
    if hall:
        set_hall(event, ORGANISER, **hall)
    return event


def seating(event):
    return {call.table: " ".join(call.match.names) for call in calls(event)}


def match_at(event, table):
    return next(call.match for call in calls(event) if call.table == table)


def finish(event, *tables):
    for match in [match_at(event, table) for table in tables]:
        write(match, "totals", scores=[10 + match.number, 0])


def advice(event):
    schedule = schedule_of(event)
    return advise(schedule, outlook(schedule))


def url(name, event, *parts):
    return reverse(name if ":" in name else f"timing:{name}", args=[event.slug, *parts])


def text(response):
    return re.sub(r"\s+", " ", unescape(strip_tags(response.content.decode().replace("><", "> <"))))


def button(page, action, beside=""):
    """Where the page's first form for this address after the words `beside` posts to, and its hidden fields."""
    html = page.content.decode()
    form = re.search(rf'<form[^>]*action="{action}".*?</form>', html[html.index(beside) :], re.DOTALL)[0]
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form))
    return action, fields | dict.fromkeys(re.findall(r'<button[^>]* name="(from_desk)"', form), "")


def apply(client, event, words):
    """Press the button beside the cut that begins with these words, and go past any preview."""
    offered = advice(event)
    fix = next(cut.fix for cut in offered.cuts if cut.text.startswith(words))
    data = {"kind": fix.kind, "amount": fix.amount, "stage": fix.stage, "version": offered.version}
    return go_ahead(client, client.post(url("apply_fix", event), data, follow=True)), data
