"""The round clock. A caller may say which round or clock it `saw`, so that an old page cannot act on another."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.display.rounds import AT_A_TABLE, current_round
from tournament.models import Match, Tournament
from tournament.models.timing import MOST_MINUTES, Clock, Schedule, Sitting
from tournament.planning.scheduler import Round
from tournament.services.results import fresh_match
from tournament.services.timing.calling import remove_clock
from tournament.services.writing import Author, Refused, Write, writing


def start(event: Tournament, by: Author, minutes: int, saw: Round | None = None) -> None:
    """For the earliest unfinished round."""
    with writing(event, by, "clock_started", minutes=minutes) as write:
        write.is_aside = True
        if (current := current_round(event)) is None:
            raise Refused(_("There is no round to time."))
        if saw not in (None, current):
            raise Refused(_("The round has changed since that page was opened, so the clock was not started."))
        schedule = Schedule.objects.get_or_create(tournament=write.tournament)[0]
        stage = write.tournament.stages.get(number=current[0])
        if Clock.objects.filter(schedule=schedule).exists():
            raise Refused(_("The clock has already been started."))
        ends_at = timezone.now() + timedelta(minutes=minutes)
        Clock.objects.create(schedule=schedule, stage=stage, round=current[1], ends_at=ends_at)


def pause(event: Tournament, by: Author, saw: int | None = None) -> None:
    with writing(event, by, "clock_paused") as write:
        write.is_aside = True
        clock = _clock(write, saw)
        write.is_discarded = clock.paused_at is not None
        clock.paused_at = timezone.now()
        clock.save()


def resume(event: Tournament, by: Author, saw: int | None = None) -> None:
    with writing(event, by, "clock_resumed") as write:
        write.is_aside = True
        clock = _clock(write, saw)
        if clock.paused_at is None:
            write.is_discarded = True
            return
        clock.ends_at, clock.paused_at = clock.ends_at + (timezone.now() - clock.paused_at), None
        clock.save()


def clear(event: Tournament, by: Author, saw: int | None = None) -> None:
    with writing(event, by, "clock_cleared") as write:
        write.is_aside = True
        Match.objects.on_the_clock(write.tournament).update(was_timed=True)
        remove_clock(_clock(write, saw))


def extend(match: Match, by: Author, minutes: int) -> None:
    """Give one table more time."""
    with writing(match.group.stage.tournament, by, "clock_extended", players=match, minutes=minutes) as write:
        write.is_aside = True
        write.match = match = fresh_match(write, match)
        if match.status not in AT_A_TABLE:
            raise Refused(_("This match is not being played, so its time cannot be extended."))
        sitting = Sitting.objects.get_or_create(match=match)[0]
        sitting.extra_minutes = min(MOST_MINUTES, sitting.extra_minutes + minutes)
        sitting.save()


def _clock(write: Write, saw: int | None) -> Clock:
    clock = Clock.objects.filter(schedule__tournament=write.tournament).first()
    if clock is None:
        raise Refused(_("The clock is not running."))
    if saw not in (None, clock.pk):
        raise Refused(_("That button was for an earlier clock. The one that is running now was left as it is."))
    return clock
