"""Judging the deadlines that nobody asks about, and keeping the heartbeat while there are any."""

import logging
import threading
import time
from collections.abc import Iterator

from django.db import connection
from django.db.models import Min

from tournament.models import Match, Stage
from tournament.play.display import agenda
from tournament.play.models.live import LiveMatch
from tournament.play.models.lookups import PLAYABLE, online_match
from tournament.play.models.timekeeping import SECOND, time_now
from tournament.play.services import heartbeat, playing
from tournament.services.writing import Refused

logger = logging.getLogger(__name__)

# Matches whose wait has yet to begin are looked for on every so many beats.
_BEATS_BETWEEN_ROUNDS = 10


def start() -> None:
    """For a server to call once in each process. Without it, deadlines are judged only when somebody asks."""
    threading.Thread(target=_keep_sweeping, name="heartbeat", daemon=True).start()


def sweep(*, opens_rounds: bool = True) -> None:
    waking = LiveMatch.objects.filter(wakes_at__isnull=False)
    if waking.exists():
        heartbeat.downtime(now := time_now())
        _step_all(list(waking.filter(wakes_at__lte=now).values_list("match", flat=True)))
    if opens_rounds:
        _step_all(list(_without_their_deadline()))


def _without_their_deadline() -> Iterator[int]:
    """Matches in a round that has begun, which nobody need have looked at."""
    stages = Stage.objects.filter(online=True, is_paused=False)
    for stage in filter(agenda.is_running, stages.filter(groups__matches__status__in=PLAYABLE).distinct()):
        matches = Match.objects.filter(group__stage=stage).order_by()
        first = dict(matches.open().values_list("group").annotate(Min("round")))
        idle = matches.filter(status__in=PLAYABLE, live__wakes_at=None).values_list("pk", "group", "round")
        rounds = {n for n in set(first.values()) if stage.days_per_round or agenda.waits_at_empty_tables(stage, n)}
        yield from (pk for pk, group, number in idle if number == first.get(group) and number in rounds)


def _step_all(matches: list[int]) -> None:
    for pk in matches:
        try:
            if match := online_match(pk):
                playing.step(match, lambda steward: None)
            else:
                LiveMatch.objects.filter(match=pk).delete()
        except Refused:
            # The match has just been removed.
            continue
        except Exception:
            logger.exception("Could not judge the deadlines of match %d", pk)


def _keep_sweeping() -> None:
    beats, has_failed = 0, False
    while True:
        try:
            sweep(opens_rounds=beats % _BEATS_BETWEEN_ROUNDS == 0)
            has_failed = False
        except Exception as error:
            # Once is enough: a database that is away may be so for hours.
            if not has_failed:
                logger.warning("Could not look at the deadlines of online matches: %s", error)
            has_failed = True
        # As at the end of a request, so that a pooled connection goes back.
        connection.close_if_unusable_or_obsolete()
        beats += 1
        time.sleep(heartbeat.BEAT_EVERY / SECOND)
