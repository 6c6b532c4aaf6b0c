"""The organiser's decisions that keep an event moving."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.models import Adjustment, Group, Match, Player, Stage, Tournament
from tournament.runners_up import RunnersUp
from tournament.services import forfeits, progress
from tournament.services.writing import Author, Downstream, Refused, write_transaction, writing
from tournament.standings import Standing


def cancel_rounds(stage: Stage, by: Author, first_round: int, group: Group | None = None) -> int:
    """Cancel every match from this round on that has no entry and is not spared, and return how many."""
    with writing(stage.tournament, by, "rounds_cancelled", where=group or stage, round=first_round) as write:
        if stage.shape.is_bracket:
            raise Refused(_("A bracket's rounds cannot be cancelled. Record a walkover or a decision instead."))
        groups = [group] if group else list(stage.groups.all())
        later = Match.objects.current().filter(group__in=groups, round__gte=first_round)
        # A walkover that followed from a withdrawal goes with its round.
        for match in later.exclude(pk__in=later.played()).filter(sheet__is_begun=True).select_related("sheet"):
            if forfeits.take_back(match):
                later.filter(pk=match.pk).update(status=Match.Status.READY)
        later.update(is_annulled=False)
        blank = later.open().filter(sheet__is_begun=False)
        spared = write.spared(blank)
        cancelled = blank.exclude(pk__in=spared).update(status=Match.Status.CANCELLED)
        Group.objects.filter(pk__in=[each.pk for each in groups]).update(uneven_accepted=False)
        shortened = stage.shape.is_paired_by_round and _end_swiss(write.stage(stage), first_round)
        if not (cancelled or shortened or spared):
            raise Refused(_("There is no unplayed match from round %d on.") % first_round)
        progress.after_groups(write, groups)
    return cancelled


def _end_swiss(stage: Stage, first_round: int) -> bool:
    """Drop the rounds that have yet to be paired, and say whether there were any."""
    matches = Match.objects.filter(group__stage=stage)
    Sheet.objects.filter(match__in=matches.filter(status=Match.Status.PROPOSED, round__gte=first_round)).delete()
    # A bye in a round that nobody played is no win.
    if not matches.filter(round=first_round, status__in=Match.SCORABLE).exists():
        matches.filter(round=first_round, status=Match.Status.BYE).update(status=Match.Status.CANCELLED)
    rounds = max(first_round - 1, matches.aggregate(last=Max("round", default=1))["last"])
    return bool(Stage.objects.filter(pk=stage.pk, rounds__gt=rounds).update(rounds=rounds))


def restore_matches(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "matches_restored", stage=stage) as write:
        cancelled = Match.objects.filter(group__stage=stage, status=Match.Status.CANCELLED, is_annulled=False)
        stage.groups.filter(matches__in=cancelled).update(uneven_accepted=False)
        for match in cancelled.select_related("sheet", "group__stage"):
            match.status = Match.Status.WAITING
            progress.after_match(write, match)


def accept_uneven(group: Group, by: Author) -> None:
    """Let the table stand although its players had unequal numbers of matches."""
    with writing(group.stage.tournament, by, "uneven_accepted", group=group) as write:
        group.uneven_accepted = True
        group.save(update_fields=["uneven_accepted"])
        progress.after_group(write, group)


def record_lot(where: Group | Stage, by: Author, order: Sequence[Player], method: str, note: str = "") -> None:
    """Put players whom nothing separates in this order: in a group, or among a stage's best runners-up."""
    group, stage = (where, where.stage) if isinstance(where, Group) else (None, where)
    names = " > ".join(map(str, order))
    with writing(stage.tournament, by, "lot_recorded", group=where, names=names) as write:
        ranking = Standing(group) if group else RunnersUp(stage)
        if sorted(player.pk for player in order) not in [sorted(tier) for tier in ranking.tiers if len(tier) > 1]:
            raise Refused(_("These players are not tied with each other any more."))
        # The table also ranks those who have left. They come last.
        level = next((tie for tie in ranking.table.ties if order[0].pk in tie and not stage.shape.is_bracket), ())
        everyone = dict.fromkeys([*order, *(ranking.players[pk] for pk in level)])
        stage.lots.create(group=group, order=[player.number for player in everyone], method=method, note=note)
        progress.after_group(write, group or stage.groups.all()[0])


def withdraw_lots(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "lots_withdrawn", group=stage) as write:
        stage.lots.all().delete()
        progress.after_groups(write, stage.groups.all())


def adjust_points(player: Player, by: Author, group: Group, points: Decimal, reason: str) -> None:
    with writing(player.tournament, by, "points_adjusted", name=player.name) as write:
        write.note(what=group.adjustments.create(player=player, points=points, reason=reason))
        progress.after_group(write, group)


def remove_adjustment(adjustment: Adjustment, by: Author) -> None:
    player = adjustment.player
    with writing(player.tournament, by, "adjustment_removed", name=player.name, what=adjustment) as write:
        adjustment.delete()
        progress.after_group(write, adjustment.group)


def follow_results(event: Tournament, by: Author) -> None:
    """Replay after all what was kept, so that everyone sits where the corrected results put them."""
    by = by if by.sees_previews else replace(by, downstream=Downstream.REPLAY)
    with writing(event, by, "kept_replayed") as write:
        write.frees_kept = True
        for group in Group.objects.filter(stage__tournament=event):
            for pk in group.matches.filter(feeds__is_kept=True).values_list("pk", flat=True):
                progress.after_match(write, Match.objects.get(pk=pk), settle=False)
            progress.after_group(write, group)


def preview_following(event: Tournament, by: Author) -> None:
    """Raises DownstreamChange with what `follow_results` would do, if anything. It never saves."""
    with write_transaction():
        follow_results(event, replace(by, downstream=Downstream.PREVIEW, shown=None))
        transaction.set_rollback(True)
