"""The matches that an event has left, as jobs for the planner."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from datetime import datetime
from math import ceil

from django.db.models import Count, Max, Q

from games.pace import pace_for
from scoring.models import Sheet
from tournament.display.rounds import in_play, rounds_played
from tournament.display.timing import clock_of, match_clock, playing_since
from tournament.forecast.pace import MINUTE, seated_at
from tournament.formats import FORMATS
from tournament.models import Group, Match, Seat, Stage, Tournament
from tournament.models.timing import Clock, Schedule
from tournament.planning.lengths import Length, length_of
from tournament.planning.programme import Hall, Job, StagePlan, time_limit, without_byes
from tournament.planning.sketch import unpaired_rounds

Status = Match.Status
TO_PLAY = (Status.PROPOSED, Status.WAITING, Status.READY, Status.PLAYING)
AT_WORK = Q(status=Status.PLAYING) | Q(sitting__table__isnull=False)
# A table that has been silent for this many hands is taken to be playing, with the score to come at the end.
SILENT_HANDS = 3


def stage_plans(event: Tournament) -> tuple[StagePlan, ...]:
    played = rounds_played(event)
    return tuple(
        StagePlan(
            stage.number,
            stage.format,
            stage.house_rules,
            stage.group_count,
            stage.advance,
            stage.wildcards,
            stage.options,
            round_begun=played.get(stage.number, 0),
            name=str(stage),
            is_consolation=stage.is_consolation,
            is_online=stage.online,
            days_per_round=stage.deadline_days,
            is_drawn_by_hand=stage.draw == Stage.Draw.BY_HAND,
        )
        for stage in event.stages.all()
    )


def jobs(event: Tournament, stages: tuple[StagePlan, ...], lengths: Mapping[int, Length]) -> tuple[Job, ...]:
    """Those under way come first, since they already have their tables."""
    paired = without_byes(_paired(event, stages, lengths))
    in_order = sorted([*paired, *_unpaired(event, stages)], key=lambda job: job.round)
    under_way = {("match", key) for key in _at_work(event)}
    return tuple(sorted(in_order, key=lambda job: job.gives[0] not in under_way))


def settled_lengths(
    schedule: Schedule,
    stages: tuple[StagePlan, ...],
    minutes_per_hand: float,
    now: datetime,
    minutes_per_online_hand: float | None = None,
) -> dict[int, Length]:
    """For each match that no change of rules can reach any more, by its key."""
    event, clock = schedule.tournament, clock_of(schedule.tournament)
    hall = Hall(minutes_per_hand, schedule.changeover, minutes_per_online_hand=minutes_per_online_hand)
    lengths = _whole_lengths(event, stages, hall)
    for match in in_play(event).select_related("sheet", "sitting", "group__stage").prefetch_related("sheet__entries"):
        silence, pace = _silence(match, schedule, now), hall.pace(match.group.stage.online)
        if not match.sheet.is_begun and silence < SILENT_HANDS * pace:
            silence = 0
        hands = pace_for(event.game).hands_left(match.sheet.read().state.match)
        lengths[match.pk] = length_of(hands, pace, _time_left(match, clock, now, silence), silence)
    return lengths


def _whole_lengths(event: Tournament, stages: tuple[StagePlan, ...], hall: Hall) -> dict[int, Length]:
    """For the matches left in rounds that have begun, as if from their start. Within a round the rules are alike."""
    begun = Q(pk__in=[])
    for stage in stages:
        begun |= Q(group__stage__number=stage.number, round__lte=stage.round_begun)
    matches = Match.objects.of(event).filter(begun, status__in=TO_PLAY).order_by()
    alike = defaultdict(list)
    for key, sheet, *kind in matches.values_list(
        "pk", "sheet", "group__stage__online", "group__stage", "round", "sheet__seats"
    ):
        alike[tuple(kind)].append((key, sheet))
    samples = Sheet.objects.in_bulk([each[0][1] for each in alike.values()])
    lengths: dict[int, Length] = {}
    for (is_online, *_kind), each in alike.items():
        sample = samples[each[0][1]]
        hands = pace_for(event.game).hands_left(sample.start())
        length = length_of(hands, hall.pace(bool(is_online)), time_limit(sample.game, sample.rules))
        lengths |= {key: length for key, _sheet in each}
    return lengths


def _at_work(event: Tournament) -> set[int]:
    seated = Match.objects.of(event).filter(Q(sitting__table__isnull=False) | Q(pk__in=in_play(event)))
    return set(seated.order_by().values_list("pk", flat=True))


def last_heard(match: Match, schedule: Schedule) -> datetime | None:
    return list(match.sheet.entries.all())[-1].written_at if playing_since(match) else seated_at(match, schedule)


def _silence(match: Match, schedule: Schedule, now: datetime) -> int:
    since = last_heard(match, schedule)
    return max(0, (now - since) // MINUTE) if since else 0


def _time_left(match: Match, clock: Clock | None, now: datetime, silence: int) -> float:
    if countdown := match_clock(match, clock):
        return ceil(countdown.left(now) / MINUTE)
    return time_limit(match.sheet.game, match.sheet.rules) - silence


def _stage_before(stages: tuple[StagePlan, ...], number: int) -> Hashable:
    """The tag of the stage that this one takes its players from."""
    return "stage", number - 1 - (number > 1 and stages[number - 2].is_consolation)


def _paired(
    event: Tournament, stages: tuple[StagePlan, ...], lengths: Mapping[int, Length]
) -> Iterator[tuple[Job, bool]]:
    matches = Match.objects.filter(group__stage__tournament=event, status__in=[*TO_PLAY, Status.BYE])
    players: dict[int, list[Hashable]] = defaultdict(list)
    after: dict[int, list[Hashable]] = defaultdict(list)
    seats = Seat.objects.filter(match__in=matches, is_empty=False).order_by()
    for key, player, slot, group, source in seats.values_list(
        "match", "player", "slot", "slot__source_group", "source_match"
    ):
        if player or slot:
            players[key].append(player or ("slot", slot))
        if not player:
            after[key].append(("match", source) if source else ("group", group) if group else "stage before")
    for key, stage, number, group, status in matches.values_list(
        "pk", "group__stage__number", "round", "group", "status"
    ):
        waits_for = tuple(
            [_stage_before(stages, stage) if tag == "stage before" else tag for tag in after.get(key, ())]
        )
        gives = (("match", key), (("group", group), number), ("group", group), ("stage", stage))
        yield Job((stage, number), tuple(players[key]), waits_for, gives, lengths.get(key)), status == Status.BYE


def _unpaired(event: Tournament, stages: tuple[StagePlan, ...]) -> Iterator[Job]:
    for stage in stages:
        if FORMATS[stage.format].is_paired_by_round:
            groups = Group.objects.filter(stage__tournament=event, stage__number=stage.number)
            paired = dict(groups.annotate(last=Max("matches__round", default=0)).values_list("pk", "last"))
            present = Count("slots", filter=Q(slots__departure="", slots__is_empty=False))
            for key, size in groups.annotate(size=present).values_list("pk", "size"):
                after = (_stage_before(stages, stage.number),)
                yield from unpaired_rounds(stage, ("group", key), size, after, paired[key] + 1)
