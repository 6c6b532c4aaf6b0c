"""The published timetable: fixed times, which only a late start or a dropped round moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from math import ceil

from django.db.models import Min
from django.utils.translation import gettext as _

from tournament.display.rounds import breaks
from tournament.forecast.outlook import outlook, schedule_of
from tournament.forecast.pace import MINUTE
from tournament.models import Match, Tournament
from tournament.models.timing import MOST_MINUTES, Period, Schedule
from tournament.planning.programme import Programme
from tournament.planning.scheduler import Round, break_between
from tournament.planning.simulation import estimate

NOT_PLAYED = (Match.Status.CANCELLED, Match.Status.SHELVED, Match.Status.BYE)


@dataclass(frozen=True)
class Line:
    round: Round
    name: str
    starts_at: datetime
    ends_at: datetime
    break_before: float

    @property
    def break_starts_at(self) -> datetime:
        return self.starts_at - self.break_before * MINUTE


@dataclass(frozen=True)
class Timetable:
    play_starts_at: datetime
    names: dict[Round, str]
    minutes: dict[Round, int]
    breaks: dict[Round, int]

    def __iter__(self) -> Iterator[Line]:
        """A round that was added after publishing is as long as the one before it."""
        time, minutes, previous = self.play_starts_at.astimezone(UTC), next(iter(self.minutes.values())), None
        for each, name in self.names.items():
            pause = break_between(previous, each, self.breaks) if previous else 0
            minutes = self.minutes.get(each, minutes)
            starts_at, time, previous = time + pause * MINUTE, time + (pause + minutes) * MINUTE, each
            yield Line(each, name, starts_at, time, pause)

    @property
    def ends_at(self) -> datetime:
        return max((line.ends_at for line in self), default=self.play_starts_at)

    def without(self, stage: int, first_round: int) -> "Timetable":
        kept = {each: name for each, name in self.names.items() if each[0] != stage or each[1] < first_round}
        return replace(self, names=kept)


def timetable(schedule: Schedule) -> Timetable | None:
    event = schedule.tournament
    periods = Period.objects.filter(stage__tournament=event).values_list("stage__number", "round", "minutes")
    minutes = {(stage, number): length for stage, number, length in periods if length}
    if not minutes or schedule.play_starts_at is None:
        return None
    return Timetable(schedule.play_starts_at, round_names(event), minutes, breaks(event))


def round_names(event: Tournament) -> dict[Round, str]:
    """Every round that has been or will be played, in order. One that lasts days has no place in a day's timetable."""
    names = _drawn_round_names(event) if event.players.count() >= 2 else _expected_round_names(event)
    lasting = {stage.number for stage in event.stages.all() if stage.deadline_days}
    return {each: name for each, name in names.items() if each[0] not in lasting}


def _drawn_round_names(event: Tournament) -> dict[Round, str]:
    played = Match.objects.filter(group__stage__tournament=event).exclude(status__in=NOT_PLAYED)
    firsts = played.order_by().values("group__stage", "round").annotate(first=Min("pk")).values("first")
    stages = list(event.stages.all())
    names = {}
    for match in Match.objects.filter(pk__in=firsts).select_related("group__stage"):
        stage = match.group.stage
        stands_alone = (stage.shape.is_bracket and not stage.is_consolation) or len(stages) == 1
        names[stage.number, match.round] = match.round_name if stands_alone else f"{stage} · {match.round_name}"
    for stage in stages:
        for number in range(1, stage.rounds + 1) if stage.shape.is_paired_by_round else ():
            name = _("Round %d") % number
            names.setdefault((stage.number, number), name if len(stages) == 1 else f"{stage} · {name}")
    return dict(sorted(names.items()))


def _expected_round_names(event: Tournament) -> dict[Round, str]:
    programme = outlook(schedule_of(event)).programme
    if not programme.is_expected:
        return {}
    stages = {stage.number: f"{stage.name} · " if len(programme.stages) > 1 else "" for stage in programme.stages}
    return {(stage, number): stages[stage] + _("Round %d") % number for stage, number in programme.rounds}


def suggested_periods(event: Tournament, programme: Programme, rounds: Iterable[Round]) -> dict[Round, tuple[int, int]]:
    """Each round's minutes and break as saved. Until then, the round's median length, up to the next five minutes."""
    periods = Period.objects.filter(stage__tournament=event).select_related("stage")
    saved = {(each.stage.number, each.round): each for each in periods}
    jobs = defaultdict(list)
    for job in programme.jobs:
        jobs[job.round].append(job)

    def suggestion(key: Round) -> int:
        alone = replace(programme, jobs=tuple(jobs[key]), wait=programme.hall.changeover, away={})
        return min(MOST_MINUTES, 5 * max(1, ceil(estimate(alone).median / 5)))

    chosen = {key: saved.get(key, Period()) for key in rounds}
    return {key: (period.minutes or suggestion(key), period.break_after) for key, period in chosen.items()}
