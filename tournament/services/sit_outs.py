"""A player misses a Swiss round at their own request."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournament.models import Player, SitOut, Slot, Stage
from tournament.services import swiss
from tournament.services.writing import Author, Refused, writing
from tournament.swiss_rounds import changeable_round, latest_number


def stage_for(player: Player) -> Stage | None:
    """The one that they are playing in, if it lets players sit out."""
    slot = player.slots.select_related("group__stage__tournament").order_by("-group__stage__number").first()
    is_playing = slot is not None and player.is_active and not slot.group.is_settled
    return slot.group.stage if slot and is_playing and slot.group.stage.allows_sitting_out else None


def open_rounds(stage: Stage, by: Author) -> range:
    """Those that are not paired yet. An organiser can have the latest paired again, and so can a provisional draw."""
    may_pair_again = not (by.is_player and stage.tournament.has_fixed_draw())
    return range((may_pair_again and changeable_round(stage)) or latest_number(stage) + 1, stage.rounds + 1)


def choose_rounds(player: Player, by: Author, rounds: Collection[int]) -> None:
    """Of the rounds that are still open, the player sits out these and plays the others."""
    with writing(player.tournament, by, "sits_out", name=player.name) as write:
        current = write.tournament.players.filter(pk=player.pk).first()
        if current is None or (stage := stage_for(current)) is None:
            raise Refused(_("%s is not in a Swiss stage that lets players sit out a round.") % player)
        can_change, theirs = open_rounds(stage, by), stage.sit_outs.filter(player=player)
        before = set(theirs.values_list("round", flat=True))
        slot = Slot.objects.select_related("group").get(group__stage=stage, player=player)
        for number in set(rounds) - before:
            _check(stage, slot, number, can_change)
        changed = (before ^ set(rounds)).intersection(can_change)
        theirs.filter(round__in=changed).delete()
        SitOut.objects.bulk_create(SitOut(stage=stage, player=player, round=number) for number in changed - before)
        write.is_discarded = not changed
        write.action = "sits_out" if (after := sorted(before ^ changed)) else "sits_out_none"
        write.note(rounds=", ".join(map(str, after)))
        if (latest := latest_number(stage)) in changed:
            swiss.pair_again(write, slot.group, latest)


def _check(stage: Stage, slot: Slot, number: int, can_change: range) -> None:
    if not 1 <= number <= stage.rounds:
        raise Refused(_("“%(stage)s” has no round %(round)d.") % {"stage": stage, "round": number})
    if number not in can_change:
        raise Refused(_("Round %d has been paired, so it is too late to sit it out.") % number)
    others = slot.group.slots.filter(departure="", is_empty=False).exclude(pk=slot.pk)
    if others.exclude(player__in=stage.sit_outs.filter(round=number).values("player")).count() < 2:
        raise Refused(_("Round %d would be left without a match.") % number)
