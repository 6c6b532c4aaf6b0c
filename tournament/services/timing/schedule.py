"""The hall's hours, the timetable, and the fixes that the planner offers."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.display.rounds import break_ends_at, current_round, in_play, rounds_played
from tournament.models import Match, Tournament
from tournament.models.timing import Period, Schedule, Sitting
from tournament.planning.fixes import Fix, Kind, open_stages
from tournament.planning.programme import Programme
from tournament.planning.scheduler import Round
from tournament.services import rulings, stages
from tournament.services.announced import keep_announced
from tournament.services.effects import DownstreamChange, Effects
from tournament.services.writing import Author, Refused, write_transaction, writing


def set_hall(event: Tournament, by: Author, **fields: Any) -> None:
    with writing(event, by, "hall_changed") as write:
        schedule = Schedule.objects.get_or_create(tournament=write.tournament)[0]
        changed = {name for name, value in fields.items() if getattr(schedule, name) != value}
        if "tables" in changed and by.sees_previews:
            _ask_about_lost_tables(write.tournament, by, fields["tables"] or 0)
        # A new starting time has not been missed yet.
        delay = 0 if changed & {"day", "starts"} else schedule.delay
        Schedule.objects.filter(pk=schedule.pk).update(**fields, delay=delay)
        if "is_rolling" in changed and schedule.is_rolling:
            _withdraw_calls_ahead(write.tournament, schedule.changeover)


def _ask_about_lost_tables(event: Tournament, by: Author, tables: int) -> None:
    """A match on paper is known only by its call. The review cannot see that go, since tables are called after it."""
    losing = in_play(event).filter(sitting__table__gt=tables).for_display()
    if played := [f"{match.where}: {match}" for match in losing]:
        effects = Effects(played=played, others=[_("The calls of these matches to their tables are taken back.")])
        if effects.need_an_answer(by.downstream, by.shown):
            raise DownstreamChange(effects)


def _withdraw_calls_ahead(event: Tournament, changeover: int) -> None:
    """Calls that ran ahead of the round no longer stand, unless their players have had time to sit down and begin."""
    if (current := current_round(event)) is None:
        return
    ahead = Match.objects.of(event).filter(status=Match.Status.READY)
    ahead = ahead.exclude(group__stage__number=current[0], round=current[1])
    begun = ahead.under_way(event).filter(sitting__called_at__lt=timezone.now() - timedelta(minutes=changeover))
    Sitting.objects.filter(match__in=ahead).exclude(match__in=begun).delete()


def set_periods(event: Tournament, by: Author, periods: Mapping[Round, tuple[int | None, int]]) -> None:
    """Each round's published length and the break after it. Rounds that are left out keep theirs."""
    with writing(event, by, "timetable_changed") as write:
        Schedule.objects.get_or_create(tournament=write.tournament)
        by_number = {stage.number: stage for stage in write.tournament.stages.all()}
        rows = [
            Period(stage=by_number[stage], round=number, minutes=minutes, break_after=pause)
            for (stage, number), (minutes, pause) in periods.items()
            if stage in by_number
        ]
        Period.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["stage", "round"], update_fields=["minutes", "break_after"]
        )
        if (ends_at := break_ends_at(write.tournament)) and ends_at > timezone.now():
            # A break that is added once its round is over puts off the calls that were made meanwhile.
            calls = Sitting.objects.filter(match__group__stage__tournament=event, match__status=Match.Status.READY)
            calls.filter(table__isnull=False).update(called_at=ends_at)


def withdraw_timetable(event: Tournament, by: Author) -> None:
    with writing(event, by, "timetable_withdrawn"):
        Period.objects.filter(stage__tournament=event).update(minutes=None)


def start_late(event: Tournament, by: Author, minutes: int, unless_begun: bool = False) -> None:
    with writing(event, by, "started_late", minutes=minutes) as write:
        if unless_begun and rounds_played(write.tournament):
            raise Refused(_("Play has begun since that was offered, so the timetable was not shifted."))
        Schedule.objects.update_or_create(tournament=write.tournament, defaults={"delay": minutes})


def apply_fix(event: Tournament, by: Author, fix: Fix, programme: Programme) -> None:
    with write_transaction():
        locked = Tournament.objects.select_for_update().get(pk=event.pk)
        # A fix that is applied ahead of the day becomes part of the plan.
        if locked.day is None or locked.day <= timezone.localdate(timezone=locked.zone):
            keep_announced(locked)
        _apply(event, by, fix, programme)


def _apply(event: Tournament, by: Author, fix: Fix, programme: Programme) -> None:
    match fix.kind:
        case Kind.TABLES:
            set_hall(event, by, tables=fix.amount)
        case Kind.ROLLING:
            set_hall(event, by, is_rolling=True)
        case Kind.GROUPS:
            stages.update_stage(event.stages.get(number=1), by, group_count=fix.amount)
        case Kind.ROUNDS:
            rulings.cancel_rounds(event.stages.get(number=fix.stage), by, fix.amount)
        case Kind.SHORTER | Kind.LIMIT:
            _cut_rules(event, by, fix, [stage.number for stage in open_stages(programme)])


def _cut_rules(event: Tournament, by: Author, fix: Fix, numbers: list[int]) -> None:
    """A stage that is over, or in its last round, keeps the rules that it was played by."""
    with writing(event, by, "rules_changed") as write:
        for stage in write.tournament.stages.filter(number__in=numbers):
            stage.rules |= fix.new_rules(event.game, stage.house_rules)
            stages.save_stage(stage)
            stages.apply_rules(stage)
