"""Players who leave, come back, or hand their place to somebody else."""

from uuid import uuid4

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.models import Lot, Match, Player, Slot, Tournament
from tournament.models.rulings import LONGEST_REASON
from tournament.services import forfeits, layout, progress, replanning
from tournament.services.players import Entrant, enter
from tournament.services.writing import Author, Refused, Write, writing
from tournament.standings import Standing


def withdraw(player: Player, by: Author, reason: str = "", disqualify: bool = False, keep_round: bool = False) -> None:
    """`keep_round` says that the current round is being played, though its sheets may still be blank."""
    status = Player.Status.DISQUALIFIED if disqualify else Player.Status.WITHDRAWN
    with writing(player.tournament, by, f"player_{status}", name=player.name, reason=reason) as write:
        slot = _current_slot(write, _set_status(player, Player.Status.ACTIVE, status, reason))
        group = slot.group
        unfinished = list(Match.objects.open().filter(group=group, seats__player=player).select_related("sheet"))
        is_annulled = (
            write.tournament.on_withdrawal == Tournament.OnWithdrawal.ANNUL
            and group.stage.shape.is_round_robin
            and (unfinished or disqualify)
        )
        slot.departure = Slot.Departure.ANNULLED if is_annulled else Slot.Departure.LEFT
        if not unfinished and Standing(group).has_won_by_a_bye(player.pk):
            slot.departure = Slot.Departure.AS_WINNER
        slot.save(update_fields=["departure"])
        if is_annulled:
            Match.objects.filter(pk__in=[match.pk for match in unfinished]).update(
                status=Match.Status.CANCELLED, is_annulled=True
            )
        replanning.replan(group, replanning.current_round(group) if keep_round else 0, write)
        replanning.forfeit_for_leavers(write, group)
        _carry_forward(write, slot)


def reinstate(player: Player, by: Author, keep_round: bool = False) -> None:
    """Take back a withdrawal or a disqualification, with the forfeits that it caused."""
    with writing(player.tournament, by, "player_reinstated", name=player.name) as write:
        left = Player.objects.filter(pk=player.pk, status__in=[Player.Status.WITHDRAWN, Player.Status.DISQUALIFIED])
        if not left.update(status=Player.Status.ACTIVE, status_reason=""):
            raise Refused(_("%s has not left the event.") % player)
        slot = player.slots.exclude(departure="").first() or player.slots.latest("group__stage__number")
        player.slots.update(departure="")
        theirs = slot.group.matches.current().filter(seats__player=player)
        theirs.filter(is_annulled=True).update(status=Match.Status.WAITING, is_annulled=False)
        # Latest first: in a bracket, one forfeit may have led to the next.
        for pk in theirs.reverse().values_list("pk", flat=True):
            match = Match.objects.select_related("sheet", "group").get(pk=pk)
            forfeits.take_back(match, player)
            progress.after_match(write, match, settle=False)
        replanning.replan(slot.group, replanning.current_round(slot.group) if keep_round else 0, write)
        replanning.forfeit_for_leavers(write, slot.group)
        _carry_forward(write, slot)


def substitute(player: Player, by: Author, entrant: Entrant) -> Player:
    """The newcomer takes over the place and its results. Each finished sheet still names whoever played it."""
    with writing(player.tournament, by, "player_replaced", before=player.name, name=entrant.name) as write:
        player = _set_status(player, Player.Status.ACTIVE, Player.Status.REPLACED, entrant.name)
        [newcomer] = enter(write, [entrant])
        Player.objects.filter(pk=newcomer.pk).update(seed=player.seed)
        over = player.seats.filter(match__sheet__is_begun=True).exclude(match__status=Match.Status.PLAYING)
        over.filter(played_by=None).update(played_by=player)
        # A form that was opened for the old player must not count for the new one.
        for sheet in Sheet.objects.filter(match__seats__player=player, entries=None):
            Sheet.objects.filter(pk=sheet.pk).update(version=uuid4())
        for related in (player.seats, player.slots, player.sit_outs):
            related.update(player=newcomer)
        for adjustment in player.adjustments.all():
            # The reason is public, and the newcomer did not do it.
            adjustment.player, adjustment.reason = newcomer, f"({player}) {adjustment.reason}"[:LONGEST_REASON]
            adjustment.save(update_fields=["player", "reason"])
        for lot in Lot.objects.filter(stage__tournament=write.tournament):
            lot.order = [newcomer.number if number == player.number else number for number in lot.order]
            lot.save(update_fields=["order"])
        Tournament.objects.filter(champion=player).update(champion=newcomer)
    return newcomer


def _set_status(player: Player, expected: str, status: str, reason: str) -> Player:
    if not Player.objects.filter(pk=player.pk, status=expected).update(status=status, status_reason=reason):
        raise Refused(_("%s has already left the event.") % player)
    # Or they would be back on the desk if the player returned.
    player.help_requests.all().delete()
    return Player.objects.get(pk=player.pk)


def _current_slot(write: Write, player: Player) -> Slot:
    """In the last stage that has begun, or whose matches are kept. A place in a later one goes to whoever is next."""
    slots = list(player.slots.select_related("group__stage__tournament").order_by("-group__stage__number"))
    if not (write.tournament.has_started() if write.by.sees_previews else write.tournament.is_begun()):
        raise Refused(_("Play has not begun. Remove %s from the event instead.") % player)
    for slot in slots[:-1]:
        stage = slot.group.stage
        if stage.is_begun() or write.spared(Match.objects.filter(group__stage=stage)):
            return slot
    return slots[-1]


def _carry_forward(write: Write, slot: Slot) -> None:
    progress.after_group(write, slot.group)
    layout.resize_after(write, slot.group.stage)
