"""Where a Swiss stage's pairing stands. Derived, like standings."""

from collections import defaultdict

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from tournament.models import Match, Player, Seat, Slot, Stage, Vacancy
from tournament.models.matches import MatchQuerySet
from tournament.standings import standings_of

# A match waits only in a first round whose players are not all known.
_FIXED = (Match.Status.WAITING, Match.Status.CANCELLED)
_CHANGE_POINTS = ("entry", "result_confirmed", "results_imported", "points_adjusted", "adjustment_removed")


def latest_round(stage: Stage) -> MatchQuerySet:
    """Published or not."""
    matches = Match.objects.filter(group__stage=stage).exclude(status=Match.Status.SHELVED)
    return matches.filter(round=matches.aggregate(last=Max("round", default=0))["last"])


def latest_number(stage: Stage) -> int:
    return latest_round(stage).values_list("round", flat=True).first() or 0


def changeable_round(stage: Stage) -> int:
    """The latest round if it can still be paired again, or 0."""
    matches = latest_round(stage)
    if not stage.shape.is_paired_by_round or matches.filter(Q(sheet__is_begun=True) | Q(status__in=_FIXED)).exists():
        return 0
    return 0 if (number := latest_number(stage)) == stage.timed_round() else number


def round_to_pair(stage: Stage) -> int:
    """The latest if it can still be changed, or else the next if it is due, or 0."""
    return changeable_round(stage) or (0 if obstacle(stage) else latest_number(stage) + 1)


def obstacle(stage: Stage) -> str:
    """Why the next round cannot be paired now, if it cannot."""
    if not stage.shape.is_paired_by_round:
        return _("“%s” is not paired round by round.") % stage
    if latest_round(stage).filter(status=Match.Status.PROPOSED).exists():
        return _("A round is already waiting to be published.")
    if reason := unfinished(stage):
        return reason
    standings = standings_of(stage.groups.all())
    if any(slot.occupant is Vacancy.PENDING for standing in standings for slot in standing.slots):
        return _("Its players are not all known yet.")
    if not any(standing.has_rounds_to_pair for standing in standings):
        return _("Every round has been played.")
    return ""


def unfinished(stage: Stage) -> str:
    """Says so if a published match is still open."""
    count = Match.objects.filter(group__stage=stage).open().exclude(status=Match.Status.PROPOSED).count()
    return _("The current round is not over: %d to go.") % count if count else ""


def corrections_since_proposed(stage: Stage) -> int:
    """How often results or points have changed under the round that waits to be published."""
    changes = stage.tournament.changes
    proposed = changes.filter(action="round_proposed").first()
    if not proposed or not latest_round(stage).filter(status=Match.Status.PROPOSED).exists():
        return 0
    return changes.filter(revision__gt=proposed.revision, action__in=_CHANGE_POINTS).count()


def latecomers(stage: Stage) -> dict[int, list[Player]]:
    """For each group that has them, two who could still meet in the round being played.

    One is a late entrant, and the other is too, or has the bye.
    """
    if not stage.shape.is_paired_by_round or not (matches := latest_round(stage)).open().exists():
        return {}
    seats = Seat.objects.filter(match__in=matches, player__isnull=False)
    slots = Slot.objects.filter(group__stage=stage, departure="", player__isnull=False).select_related("player")
    sitting_out = stage.sit_outs.filter(round__in=matches.values("round"))
    late = list(slots.exclude(player__in=seats.values("player")).exclude(player__in=sitting_out.values("player")))
    resting = slots.filter(
        group__in={slot.group_id for slot in late},
        player__in=seats.filter(match__status=Match.Status.BYE).values("player"),
    )
    waiting = defaultdict(list)
    for slot in [*late, *resting]:
        if slot.player:
            waiting[slot.group_id].append(slot.player)
    return {group: players[:2] for group, players in waiting.items() if len(players) > 1}
