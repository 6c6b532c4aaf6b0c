"""The hall as the desk sees it: each table, what is late, and who is waiting."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil, inf

from django.core.paginator import Page, Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.pace import pace_for
from tournament.display.rounds import break_ends_at, current_round, in_play, rounds_played
from tournament.display.sheets import SheetDisplay
from tournament.display.timing import Countdown, absences, clock_of, match_clock, playing_since, sitting_of
from tournament.forecast.pace import MINUTE, seated_at
from tournament.forecast.remaining import SILENT_HANDS, last_heard
from tournament.forecast.timetable import Line, timetable
from tournament.models import Match, Player, Seat
from tournament.models.timing import MOST_MINUTES, Absence, Schedule
from tournament.planning.lengths import length_of
from tournament.planning.programme import time_limit
from tournament.planning.simulation import SAFE

ON_A_PAGE = 48
# Minutes past the planned start at which the desk offers to shift the timetable.
LATE_START = 5


@dataclass(frozen=True)
class Spot:
    """A match at a table, or being played without one."""

    table: int | None
    shown: SheetDisplay
    hand: int
    minutes: int | None
    countdown: Countdown | None
    extra_minutes: int
    # Why it needs a look, if it does.
    late: str


class Floor:
    def __init__(self, schedule: Schedule, minutes_per_hand: float, page: str | None = None) -> None:
        self.schedule, self.event, self.minutes_per_hand = schedule, schedule.tournament, minutes_per_hand
        self.now, self.clock, self.pace = timezone.now(), clock_of(self.event), pace_for(self.event.game)
        self.round = current_round(self.event)
        # There is play on a sheet, or a clock has run.
        self.is_begun = bool(rounds_played(self.event))
        self.in_play = set(in_play(self.event).order_by().values_list("pk", flat=True))
        self.matches = Match.objects.of(self.event).filter(Q(sitting__table__isnull=False) | Q(pk__in=self.in_play))
        # Online matches have a list of their own.
        in_order = self.matches.filter(group__stage__online=False).order_by("sitting__table", "pk").for_display()
        self.page: Page[Match] = Paginator(in_order.prefetch_related("sheet__entries"), ON_A_PAGE).get_page(page)

    @cached_property
    def spots(self) -> list[Spot]:
        return [self._spot(match) for match in self.page]

    @cached_property
    def free_tables(self) -> list[int]:
        taken = set(self.matches.values_list("sitting__table", flat=True))
        return [table for table in range(1, (self.schedule.tables or 0) + 1) if table not in taken][:ON_A_PAGE]

    @cached_property
    def waiting(self) -> QuerySet[Player]:
        """Those who have a match to come, and are neither at a table nor away."""
        to_come = [Match.Status.READY, Match.Status.WAITING]
        has_match = Exists(Seat.objects.filter(player=OuterRef("pk"), match__status__in=to_come))
        players = self.event.players.filter(has_match, status=Player.Status.ACTIVE, absence=None)
        seated = Seat.objects.filter(match__in=self.matches, player__isnull=False)
        return players.exclude(pk__in=seated.values("player"))

    @cached_property
    def away(self) -> QuerySet[Absence]:
        return absences(self.event).select_related("player").order_by("until")

    @cached_property
    def break_ends_at(self) -> datetime | None:
        ends_at = break_ends_at(self.event)
        return ends_at if ends_at and ends_at > self.now else None

    @cached_property
    def line(self) -> Line | None:
        """The current round in the published timetable."""
        return next((line for line in timetable(self.schedule) or () if line.round == self.round), None)

    @property
    def minutes_behind(self) -> int:
        return max(0, (self.now - self.line.ends_at) // MINUTE) if self.line and self.is_begun else 0

    @property
    def late_start(self) -> int:
        """The delay that would have play start now, if it should have started and has not."""
        starts_at = self.schedule.play_starts_at
        late = (self.now - starts_at) // MINUTE if starts_at and not self.is_begun else 0
        return self.schedule.delay + late if LATE_START <= late <= MOST_MINUTES - self.schedule.delay else 0

    @cached_property
    def clock_minutes(self) -> int:
        """A length for the round clock: the time limit, the timetable's, or enough for nine matches in ten."""
        match = Match.objects.of(self.event).open().select_related("sheet").first()
        if match is None:
            return 0
        minutes = time_limit(match.sheet.game, match.sheet.rules)
        if minutes == inf and self.line:
            minutes = (self.line.ends_at - self.line.starts_at) / MINUTE - self.schedule.changeover
        if minutes == inf:
            minutes = self._sittings(match) * (self._slow(match) + self.schedule.changeover) - self.schedule.changeover
        return max(1, ceil(min(MOST_MINUTES, minutes)))

    def _sittings(self, match: Match) -> int:
        """How many times the tables must be filled to get through this match's round."""
        this_round = Match.objects.open().filter(group__stage=match.group.stage_id, round=match.round)
        return ceil(this_round.count() / self.schedule.tables) if self.schedule.tables else 1

    def _slow(self, match: Match) -> float:
        return length_of(self.pace.hands_left(match.sheet.start()), self.minutes_per_hand).at(SAFE)

    def _spot(self, match: Match) -> Spot:
        shown, sitting, countdown = SheetDisplay(match), sitting_of(match), match_clock(match, self.clock)
        since = playing_since(match) or seated_at(match, self.schedule)
        is_on = since is not None and since <= self.now and match.pk in self.in_play
        minutes = (self.now - since) // MINUTE if since and is_on else None
        late = "" if minutes is None else self._late(match, minutes, countdown)
        hand = self.pace.hands_played(shown.state.match) + 1
        return Spot(sitting.table, shown, hand, minutes, countdown, sitting.extra_minutes, late)

    def _late(self, match: Match, minutes: int, countdown: Countdown | None) -> str:
        if countdown and countdown.left(self.now) <= timedelta():
            return _("Over time")
        if not countdown and minutes > self._slow(match):
            return _("Running long")
        silence = (self.now - (last_heard(match, self.schedule) or self.now)) // MINUTE
        # Where referees write only final scores, silence is no news.
        expects_entries = any(each.sheet.is_begun for each in self.page) and not (countdown and countdown.paused_at)
        if expects_entries and self.pace.has_hands and silence > SILENT_HANDS * self.minutes_per_hand:
            return _("No entry for %d min") % silence
        return ""
