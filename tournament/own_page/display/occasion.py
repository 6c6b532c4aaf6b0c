"""What is the same on every player's page of an event. It is read once after each write, for all of them."""

import threading
from datetime import datetime
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q

from tournament.models import Absence, Change, Clock, Group, HelpRequest, Match, Notice, Player, Slot, Tournament
from tournament.models.prepared import Blank, Prepared, PreparedRows
from tournament.placings import placings
from tournament.roll import Person, Roll

# The beginnings of actions that change no match and no name.
_ASIDES = ("notice_", "help_", "link_", "checked_", "player_away", "player_back")

_ID = Blank("event")
_EVENT = Prepared(Tournament.objects.filter(pk=_ID).select_related("schedule"))
_CLOCK = Prepared(Clock.objects.filter(schedule__tournament=_ID).select_related("schedule"))
_NOTICES = Prepared(Notice.objects.filter(tournament=_ID))
_ABSENCES = Prepared(Absence.objects.filter(player__tournament=_ID, player__status=Player.Status.ACTIVE))
_REQUESTS = PreparedRows(HelpRequest.objects.filter(player__tournament=_ID).values_list("player", "kind"))
# These two settle quickly, during play, what `is_over` and `has_started` would say.
_LAST_GROUP_IS_SETTLED = PreparedRows(
    Group.objects.filter(stage__tournament=_ID).order_by("-stage__number", "is_settled").values_list("is_settled")[:1]
)
_A_BEGUN_MATCH = PreparedRows(
    Match.objects.filter(group__stage__tournament=_ID, sheet__is_begun=True).order_by().values_list("pk")[:1]
)
# The last write that was not about one match. It may have changed anything, such as a name or a rule.
_LAST_GENERAL_CHANGE = PreparedRows(
    Change.objects.filter(tournament=_ID, match=None)
    .exclude(reduce(or_, (Q(action__startswith=each) for each in _ASIDES)))
    .values_list("revision", "made_at")[:1]
)
_reading = threading.Lock()


class Posted(NamedTuple):
    pk: int
    text: str
    posted_at: datetime


class SitOuts(NamedTuple):
    has_rounds_to_come: bool
    # Those that each player will miss, from the current one on.
    rounds: dict[int, list[int]]


class Occasion:
    """Threads share it, so nothing may change it. Dictionaries are by a player's key unless they say otherwise."""

    def __init__(self, event: Tournament) -> None:
        self.event = event
        schedule = getattr(event, "schedule", None)
        self.has_tables = bool(schedule and schedule.tables)
        self.clock = _CLOCK.first(event=event.pk) if schedule else None
        self.notices = tuple(Posted(each.pk, each.text, each.posted_at) for each in _NOTICES(event=event.pk))
        last_is_settled = _LAST_GROUP_IS_SETTLED(event=event.pk) == [(True,)]
        self.is_over = (last_is_settled or event.champion_id is not None) and event.is_over()
        self.away = {each.player_id: each.until for each in _ABSENCES(event=event.pk)}
        self.requests = set(_REQUESTS(event=event.pk))
        self.has_started = has_started = bool(_A_BEGUN_MATCH(event=event.pk)) or event.has_started()
        self._is_draw_fixed = event.is_draw_fixed or has_started
        self.play_starts_at = schedule.play_starts_at if schedule and not has_started else None
        self.last_general_change = _LAST_GENERAL_CHANGE(event=event.pk)

    def has_fixed_draw(self, now: datetime) -> bool:
        return self._is_draw_fixed or (self.play_starts_at is not None and self.play_starts_at <= now)

    @cached_property
    def places(self) -> dict[int, int | None]:
        """Empty until the event is over."""
        return {each.player.pk: each.place for each in placings(self.event)} if self.is_over else {}

    @cached_property
    def awaiting_wildcards(self) -> set[int]:
        """The numbers of the stages that have a place for a runner-up who is not known yet."""
        pending = Slot.objects.filter(group__stage__tournament=self.event, source_group=None, player=None)
        return set(pending.filter(is_empty=False).values_list("group__stage__number", flat=True))

    @cached_property
    def before_consolation(self) -> set[int]:
        """The numbers of the stages whose losers have yet to be seated in a consolation stage."""
        waiting = self.event.stages.filter(is_consolation=True, number__in=self.awaiting_wildcards)
        return {number - 1 for number in waiting.values_list("number", flat=True)}

    @cached_property
    def sit_outs(self) -> dict[int, SitOuts]:
        """By the number of each stage that allows it."""
        found = {}
        for stage in self.event.stages.exclude(sit_out_points=None):
            current = Match.objects.current().filter(group__stage=stage).aggregate(last=Max("round", default=0))["last"]
            rounds: dict[int, list[int]] = {}
            for each in stage.sit_outs.filter(round__range=(current, stage.rounds)):
                rounds.setdefault(each.player_id, []).append(each.round)
            found[stage.number] = SitOuts(current < stage.rounds, rounds)
        return found

    @cached_property
    def people(self) -> dict[int, Person]:
        """By the key of their registration."""
        return {person.registration.pk: person for person in Roll(self.event).people if person.registration}


def occasion_of(event: int, results_stamp: object) -> Occasion:
    # Or every thread would read the same one after each write.
    with _reading:
        return _occasion_of(event, results_stamp)


@lru_cache(maxsize=16)
def _occasion_of(event: int, results_stamp: object) -> Occasion:
    if (found := _EVENT.first(event=event)) is None:
        raise Tournament.DoesNotExist
    return Occasion(found)
