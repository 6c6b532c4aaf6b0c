"""After any write, whatever is kept for readers equals what would be made from nothing."""

import re
from contextlib import suppress
from datetime import time, timedelta
from decimal import Decimal
from random import Random

import pytest
from django.conf import settings
from django.test import Client, override_settings
from django.utils import timezone

from games.errors import RuleError
from games.result import places_by
from tests.events import KEEP, KNOCKOUT, LEAGUE, ORGANISER, REPLAY, make_event, standing, write
from tournament.models import Group, Match, Tournament
from tournament.models.series import Series
from tournament.publishing.site import Site
from tournament.runners_up import RunnersUp
from tournament.services import departures, draws, events, players, rulings, stages, swiss
from tournament.services.effects import DownstreamChange
from tournament.services.players import Entrant
from tournament.services.timing import clock, schedule, tables
from tournament.services.writing import Refused

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.exhaustive]

EVENTS = {
    "runners-up": ("moemoe", 6, LEAGUE | {"group_count": 3, "advance": 1, "wildcards": 1}, KNOCKOUT),
    "swiss": ("moemoe", 4, {"format": "swiss", "rounds": 2, "advance": 2}, KNOCKOUT),
    "double elimination": ("ikki", 3, {"format": "double_elimination", "final_reset": True}),
    "tables": (
        "ikki",
        6,
        {"format": "tables", "rounds": 1, "seats": 3, "advance": 3},
        {"format": "tables", "rounds": 1},
    ),
}
PAGES = ("", "embed/", "results/", "matches/", "players/", "rules/", "timetable/", "projector/slides/")
READS = ("", "/standings", "/placings", "/matches", "/players")
NO_CACHES = {name: {"BACKEND": "django.core.cache.backends.dummy.DummyCache"} for name in settings.CACHES}


class Day:
    """Each public method is a kind of write. Choosing from nothing raises IndexError."""

    def __init__(self, event, seed):
        self.event, self._random = event, Random(seed)

    def _any(self, rows):
        return self._random.choice(list(rows))

    def _match(self, *statuses):
        return self._any(Match.objects.of(self.event).filter(status__in=statuses))

    def _player(self, status="active"):
        return self._any(self.event.players.filter(status=status))

    def _by(self):
        return self._any([KEEP, REPLAY])

    def _entrant(self):
        return Entrant(f"N{self._random.randrange(10**6)}", f"Circle {self._random.randrange(9)}")

    def _score(self, match):
        scores = self._random.sample([10, 20, 30], match.sheet.seats)
        # The scores alone do not say who won a match of several games.
        places = {"places": list(places_by([-score for score in scores]))} if self.event.game == "ikki" else {}
        write(match, "totals", self._by(), scores=scores, **places)

    def hand(self):
        match = self._any(Match.objects.of(self.event).to_play()[:2])
        kind, data = self.event.engine.random_entry(match.sheet.read().state.match, self._random)
        write(match, kind, **data)

    def result(self):
        self._score(self._match("ready", "playing"))

    def correction(self):
        self._score(self._match("finished"))

    def undo(self):
        match = self._match("playing", "finished")
        write(match, "undo", self._by(), replaces=match.sheet.entries.count())

    def rename(self):
        players.edit_player(self._player(), ORGANISER, self._entrant())

    def penalty(self):
        slot = self._any(Group.objects.first().slots.exclude(player=None))
        rulings.adjust_points(slot.player, self._by(), slot.group, Decimal(-1), "Late")

    def lot(self):
        stage = self.event.stages.first()
        where, found = (stage, RunnersUp(stage)) if stage.wildcards else (stage.groups.first(), standing(self.event))
        rulings.record_lot(where, ORGANISER, [found.players[pk] for pk in self._any(found.blocking_ties)], "lot")

    def withdrawal(self):
        departures.withdraw(self._player(), self._by(), "Train")

    def comeback(self):
        departures.reinstate(self._player("withdrawn"), self._by())

    def substitute(self):
        departures.substitute(self._player(), self._by(), self._entrant())

    def points(self):
        stages.update_stage(self.event.stages.first(), self._by(), win_points=self._any([2, 3, 4]))

    def rules(self):
        name = "dealer_turns" if self.event.game == "moemoe" else "games"
        events.set_rules(self.event, self._by(), {name: self._any([1, 2, 3])})

    def pairing(self):
        if self.event.stages.first().format == "swiss":
            swiss.pair_round(self.event.stages.first(), ORGANISER)

    def table(self):
        tables.move(self._match("ready"), ORGANISER, 1)

    def timing(self):
        clock.start(self.event, ORGANISER, 20)

    def extension(self):
        clock.extend(self._match("ready", "playing"), ORGANISER, 5)

    def draw(self):
        draws.fix_draw(self.event, ORGANISER)

    def address(self):
        events.update_event(self.event, ORGANISER, slug=f"cup-{self._random.randrange(99)}", name=self._entrant().name)


BEFORE_THE_END = "draw table hand hand undo timing extension result rename penalty withdrawal comeback points rules"
AFTER_THE_END = "correction undo result substitute address withdrawal"


def kinds_of_write(day):
    yield from BEFORE_THE_END.split()
    for _ in range(20):
        if not day.event.champion:
            # Hands in the last stage, where a bracket shows them on the standings.
            is_late = Match.objects.filter(group__stage=day.event.stages.last(), status="ready").exists()
            yield from ["hand", "hand"] * is_late + ["result", "lot", "pairing"]
    assert day.event.champion
    yield from AFTER_THE_END.split()


def addresses(event):
    groups = Group.objects.values_list("stage__number", "number")
    matches = Match.objects.of(event).values_list("pk", flat=True)
    pages = [
        *PAGES,
        *(f"groups/{stage}-{number}/" for stage, number in groups),
        *(f"players/{each.number}/" for each in event.players.all()[:2]),
    ]
    reads = [*READS, *(f"/matches/{pk}" for pk in matches.filter(status="playing"))]
    return [
        "/series/years/",
        *(f"/t/{event.slug}/{page}" for page in pages),
        *(f"/api/v1/tournaments/{event.slug}{read}" for read in reads),
    ]


def everything_read(event, memory):
    client = Client(headers={"Accept-Language": "en"})
    served = {path: re.sub("hx-headers='.*?'", "", client.get(path).text) for path in addresses(event)}
    return served | {name: text.decode() for name, text in Site(event, "en", memory).files() if name.endswith(".html")}


@pytest.mark.parametrize("name", EVENTS)
def test_no_write_leaves_a_page_a_read_or_a_watched_file_stale(settings, name):
    settings.LANGUAGES = [("en", "English")]
    game, *plan = EVENTS[name]
    event, memory, done = make_event(*plan, game=game, slug="cup"), {}, []
    Series.objects.create(slug="years", name="Years").events.add(event)
    schedule.set_hall(event, ORGANISER, tables=2, day=timezone.localdate() - timedelta(days=2), starts=time(9))
    day = Day(event, seed=1)
    everything_read(event, memory)
    for kind in kinds_of_write(day):
        stamp = event.stamp
        with suppress(IndexError, Refused, RuleError, DownstreamChange):
            getattr(day, kind)()
        day.event = event = Tournament.objects.get()
        if event.stamp != stamp:
            done.append(kind)
            kept = everything_read(event, memory)
            with override_settings(CACHES=NO_CACHES):
                fresh = everything_read(event, None)
            assert [path for path in kept | fresh if kept.get(path) != fresh.get(path)] == [], done
    assert {*BEFORE_THE_END.split(), *AFTER_THE_END.split()} - set(done) == set()
