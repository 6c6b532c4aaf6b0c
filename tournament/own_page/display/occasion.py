"""What is the same on every player's page of an event. It is read once after each write, for all of them."""

from datetime import datetime
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q

from tournament.display.timing import absences, clock_of
from tournament.models import HelpRequest, Match, Slot, Tournament
from tournament.placings import placings
from tournament.roll import Person, Roll

# The beginnings of actions that change no match and no name.
_ASIDES = ("notice_", "help_", "link_", "checked_", "player_away", "player_back")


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
        self.clock = clock_of(event) if schedule else None
        self.notices = tuple(Posted(*row) for row in event.notices.values_list(*Posted._fields))
        self.is_over = event.is_over()
        self.away: dict[int, datetime] = dict(absences(event).values_list("player", "until"))
        self.requests = set(HelpRequest.objects.filter(player__tournament=event).values_list("player", "kind"))
        self.has_started = has_started = event.has_started()
        self._is_draw_fixed = event.is_draw_fixed or has_started
        self.play_starts_at = schedule.play_starts_at if schedule and not has_started else None
        # The last write that was not about one match. It may have changed anything, such as a name or a rule.
        general = event.changes.filter(match=None).exclude(
            reduce(or_, (Q(action__startswith=each) for each in _ASIDES))
        )
        self.last_general_change = general.values_list("revision", "made_at").first()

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


@lru_cache(maxsize=16)
def occasion_of(event: int, results_stamp: object) -> Occasion:
    return Occasion(Tournament.objects.select_related("schedule").get(pk=event))
