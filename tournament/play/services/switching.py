"""What a change to a stage's online settings does to the matches that people have sat down to."""

from collections.abc import Collection
from uuid import uuid4

from scoring.models import Sheet
from tournament.models import Match, Sitting, Stage
from tournament.play.models.live import LiveMatch
from tournament.play.models.timekeeping import Timekeeping

_SET_THE_WAIT = {"days_per_round", "no_show_minutes", "opens_at"}


def follow_settings(stage: Stage, changed: Collection[str]) -> None:
    """Call in the write that changed them."""
    if "online" in changed and not stage.online:
        _go_back_to_tables(stage)
    elif "online" in changed:
        Sitting.objects.filter(match__group__stage=stage, match__status__in=Match.OPEN).delete()
    elif stage.online and (_SET_THE_WAIT | {"on_timeout"}).intersection(changed):
        for live in LiveMatch.objects.filter(match__group__stage=stage).select_for_update(of=["self"]):
            timing = Timekeeping.read(live.timing)
            if _SET_THE_WAIT.intersection(changed):
                timing.call_off()
            # Whoever asks next, or else the sweep, judges it by the new settings.
            live.timing, live.stamp, live.wakes_at = timing.as_data(), uuid4(), 0
            live.save(update_fields=["timing", "stamp", "wakes_at"])


def _go_back_to_tables(stage: Stage) -> None:
    """Finished hands stay on their sheets, and unfinished ones are thrown away."""
    LiveMatch.objects.filter(match__group__stage=stage).delete()
    Stage.objects.filter(pk=stage.pk).update(is_paused=False)
    only_dealt = Match.objects.filter(group__stage=stage, sheet__is_begun=True, sheet__scores=[])
    only_dealt.filter(status=Match.Status.PLAYING).update(status=Match.Status.READY)
    Sheet.objects.filter(match__in=only_dealt).update(is_begun=False)
