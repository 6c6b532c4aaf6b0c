"""Online matches as the desk shows them: who is waiting, and for whom. It reads no deal."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from django.db.models import Min, Q
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.wording import listed
from tournament.display.tasks import Task
from tournament.models import Match, Stage, Tournament
from tournament.play.display import agenda
from tournament.play.models.lookups import PLAYABLE, live_of, players_of
from tournament.play.models.timekeeping import SeatTime, Timekeeping, moment_at, time_now

MOST_SHOWN = 40


class Need(IntEnum):
    """How much a match needs the organiser, most first."""

    RULING = 0
    WAITING = 1
    PAUSED = 2
    NOBODY = 3
    NOTHING = 4


@dataclass(frozen=True)
class Sitter:
    name: str
    is_present: bool
    # Such as 4:30, once play has begun.
    time_left: str
    is_to_move: bool
    has_new_link: bool


class Watched:
    """One playable match."""

    def __init__(self, match: Match, now: int) -> None:
        self.match, self.now = match, now
        live = live_of(match)
        self.live = live if live and live.players == players_of(match) else None
        self.timing = _timing(self.live.timing if self.live else None, match.sheet.seats)
        self.need = _need(self.timing, now)

    @property
    def needs_ruling(self) -> bool:
        return self.need is Need.RULING

    @property
    def is_gathering(self) -> bool:
        return not (self.live and self.live.began_at) or bool(self.timing.due_at or self.timing.is_overdue)

    @property
    def due_at(self) -> datetime | None:
        return moment_at(self.timing.due_at) if self.timing.due_at and not self.timing.paused_at else None

    @property
    def sitters(self) -> list[Sitter]:
        return [self._sitter(name, time) for name, time in zip(self.match.names, self.timing.seats, strict=True)]

    @property
    def state(self) -> str:
        if self.timing.is_overdue:
            return _("The deadline has passed. Each player came, but never at the same time.")
        if self.need is Need.RULING:
            late = zip(self.match.names, self.timing.seats, strict=True)
            return _("%s ran out of time.") % listed([name for name, time in late if time.is_out_of_time(self.now)])
        if self.need is Need.WAITING:
            missing = [each.name for each in self.sitters if not each.is_present]
            return _("Waiting for %s.") % listed(missing) if missing else _("Everybody is here.")
        return {Need.PAUSED: _("Paused."), Need.NOBODY: _("Nobody is here.")}.get(self.need) or _("Being played.")

    def _sitter(self, name: str, time: SeatTime) -> Sitter:
        seconds = max(0, time.bank if time.deadline is None else time.deadline - self.now) // 1000
        left = f"{seconds // 60}:{seconds % 60:02}" if self.live and self.live.began_at else ""
        return Sitter(name, time.is_present(self.now), left, time.deadline is not None, bool(time.link_renewed_at))


@dataclass(frozen=True)
class OnlineStage:
    stage: Stage
    is_running: bool
    # An empty table's wait runs only once the organiser has opened play.
    needs_opening: bool
    matches: list[Watched]
    left_out: int


def online_stages(event: Tournament) -> list[OnlineStage]:
    """Those with a match to play."""
    found = (_online_stage(stage) for stage in event.stages.all() if stage.online)
    return [each for each in found if each.matches]


def rulings_needed(stages: list[OnlineStage]) -> list[Task]:
    return [
        Task(
            f"{watched.match}: {watched.state}",
            _("Rule on it"),
            reverse("online:match", args=[each.stage.tournament.slug, watched.match.pk]),
            is_urgent=True,
        )
        for each in stages
        for watched in each.matches
        if watched.needs_ruling
    ]


def _online_stage(stage: Stage) -> OnlineStage:
    now, playable = time_now(), Match.objects.filter(group__stage=stage, status__in=PLAYABLE)
    first = dict(playable.order_by().values_list("group").annotate(Min("round")))
    rows = playable.filter(Q(round__lte=max(first.values(), default=0)) | Q(live__isnull=False))
    needs = {}
    for pk, group, number, stored in rows.values_list("pk", "group", "round", "live__timing"):
        need = _need(_timing(stored, 0), now)
        if need is not Need.NOBODY or number == first.get(group):
            needs[pk] = need
    shown = playable.filter(pk__in=sorted(needs, key=needs.__getitem__)[:MOST_SHOWN])
    matches = shown.for_display(with_sources=False).select_related("live").defer("live__bout")
    watched = sorted((Watched(match, now) for match in matches), key=lambda each: each.need)
    needs_opening = not (stage.days_per_round or agenda.was_opened(stage))
    return OnlineStage(stage, agenda.is_running(stage), needs_opening, watched, len(needs) - len(watched))


def _timing(stored: dict[str, object] | None, seats: int) -> Timekeeping:
    return Timekeeping.read(stored) if stored else Timekeeping.fresh(seats, 0, 0)


def _need(timing: Timekeeping, now: int) -> Need:
    if timing.paused_at:
        return Need.PAUSED
    if timing.is_overdue or any(seat.is_out_of_time(now) for seat in timing.seats):
        return Need.RULING
    if timing.is_ticking:
        return Need.NOTHING
    return Need.WAITING if any(seat.is_present(now) for seat in timing.seats) else Need.NOBODY
