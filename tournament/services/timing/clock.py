"""The round clock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.models import Match, Tournament
from tournament.models.timing import MOST_MINUTES, Clock, Schedule, Sitting
from tournament.services.results import fresh_match
from tournament.services.timing.calling import current_round, remove_clock
from tournament.services.writing import Author, Refused, Write, writing


def start(event: Tournament, by: Author, minutes: int) -> None:
    """For the earliest unfinished round."""
    with writing(event, by, "clock_started", minutes=minutes) as write:
        if (current := current_round(event)) is None:
            raise Refused(_("There is no round to time."))
        schedule = Schedule.objects.get_or_create(tournament=write.tournament)[0]
        stage = write.tournament.stages.get(number=current[0])
        if Clock.objects.filter(schedule=schedule).exists():
            raise Refused(_("The clock has already been started."))
        ends_at = timezone.now() + timedelta(minutes=minutes)
        Clock.objects.create(schedule=schedule, stage=stage, round=current[1], ends_at=ends_at)


def pause(event: Tournament, by: Author) -> None:
    with writing(event, by, "clock_paused") as write:
        clock = _clock(write)
        write.is_discarded = clock.paused_at is not None
        clock.paused_at = timezone.now()
        clock.save()


def resume(event: Tournament, by: Author) -> None:
    with writing(event, by, "clock_resumed") as write:
        clock = _clock(write)
        if clock.paused_at is None:
            write.is_discarded = True
            return
        clock.ends_at, clock.paused_at = clock.ends_at + (timezone.now() - clock.paused_at), None
        clock.save()


def clear(event: Tournament, by: Author) -> None:
    with writing(event, by, "clock_cleared") as write:
        Match.objects.on_the_clock(write.tournament).update(was_timed=True)
        remove_clock(_clock(write))


def extend(match: Match, by: Author, minutes: int) -> None:
    """Give one table more time."""
    with writing(match.group.stage.tournament, by, "clock_extended", players=match, minutes=minutes) as write:
        write.match = match = fresh_match(write, match)
        sitting = Sitting.objects.get_or_create(match=match)[0]
        sitting.extra_minutes = min(MOST_MINUTES, sitting.extra_minutes + minutes)
        sitting.save()


def _clock(write: Write) -> Clock:
    if clock := Clock.objects.filter(schedule__tournament=write.tournament).first():
        return clock
    raise Refused(_("The clock is not running."))
