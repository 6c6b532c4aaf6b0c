"""The organiser's decisions that keep an event moving."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournament.models import Group, Match, Player, Stage
from tournament.services import progress
from tournament.services.writing import Author, Refused, writing
from tournament.standings import Standing


def cancel_rounds(stage: Stage, by: Author, first_round: int, group: Group | None = None) -> int:
    """Cancel every match from this round on that has not begun, and return how many."""
    with writing(stage.tournament, by, "rounds_cancelled", where=group or stage, round=first_round) as write:
        if stage.shape.is_bracket:
            raise Refused(_("A bracket's rounds cannot be cancelled. Record a walkover or a decision instead."))
        groups = [group] if group else list(stage.groups.all())
        unplayed = Match.objects.open().filter(group__in=groups, round__gte=first_round, sheet__is_begun=False)
        if not (cancelled := unplayed.update(status=Match.Status.CANCELLED)):
            raise Refused(_("There is no unplayed match from round %d on.") % first_round)
        progress.after_groups(write, groups)
    return cancelled


def restore_matches(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "matches_restored", stage=stage) as write:
        cancelled = Match.objects.filter(group__stage=stage, status=Match.Status.CANCELLED)
        for match in cancelled.select_related("sheet", "group__stage"):
            match.status = Match.Status.WAITING
            progress.after_match(write, match)


def accept_uneven(group: Group, by: Author) -> None:
    """Let the table stand although its players had unequal numbers of matches."""
    with writing(group.stage.tournament, by, "uneven_accepted", group=group) as write:
        group.uneven_accepted = True
        group.save(update_fields=["uneven_accepted"])
        progress.after_group(write, group)


def record_lot(group: Group, by: Author, order: Sequence[Player], method: str, note: str = "") -> None:
    """Put players whom nothing separates in this order."""
    names = " > ".join(player.name for player in order)
    with writing(group.stage.tournament, by, "lot_recorded", group=group, names=names) as write:
        standing = Standing(group)
        tied = [*standing.tiers, *standing.lots.values()]
        if sorted(player.pk for player in order) not in [sorted(tier) for tier in tied if len(tier) > 1]:
            raise Refused(_("These players are not tied with each other any more."))
        group.lots.create(order=[player.number for player in order], method=method, note=note)
        progress.after_group(write, group)


def withdraw_lots(group: Group, by: Author) -> None:
    with writing(group.stage.tournament, by, "lots_withdrawn", group=group) as write:
        group.lots.all().delete()
        progress.after_group(write, group)
