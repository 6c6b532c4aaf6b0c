"""Matches that the organiser makes: pairings in a Swiss round, and one more match in a Swiss or a league."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats.fixtures import Fixture, Position
from tournament.models import Group, Match, Player, Seat, Slot, Stage
from tournament.models.matches import MatchQuerySet
from tournament.services import progress, swiss
from tournament.services.fixtures import create_matches
from tournament.services.writing import Author, Refused, Write, writing
from tournament.standings import Standing
from tournament.swiss_rounds import latest_number, latest_round, obstacle, round_to_pair

# Two players, or one for the bye.
Table = Sequence[Player]


class Rematch(Refused):
    """It can be done, once the organiser says that they mean it."""


def pair(
    stage: Stage, by: Author, number: int, tables: Sequence[Table], *, may_repeat: bool = False, publish: bool = False
) -> None:
    """Seat these tables in round `number`, and pair everybody else around them. A new round waits to be published."""
    with writing(stage.tournament, by, "paired_by_hand", round=number, players=_listed(tables)) as write:
        stage = write.stage(stage)
        if number != round_to_pair(stage):
            raise Refused(obstacle(stage) or _("Round %d is not the one to be paired now.") % number)
        is_new, chosen = number > latest_number(stage), _by_group(stage, tables)
        for group, theirs in chosen.items():
            stage.sit_outs.filter(round=number, player__in=[each for table in theirs for each in table]).delete()
            _check_bye(group, number, theirs)
        if not may_repeat:
            _warn_of_rematches(chosen, but_round=number)
        for group in stage.groups.all() if is_new else chosen:
            swiss.pair_again(write, group, number, [[each.pk for each in table] for table in chosen.get(group, ())])
        if publish:
            swiss.release(latest_round(stage))


def add_match(stage: Stage, by: Author, players: Table, *, may_repeat: bool = False) -> Match:
    """In a league it follows the two players' other matches. In a Swiss it joins the current round."""
    with writing(stage.tournament, by, "match_added", players=_listed([players])) as write:
        stage = write.stage(stage)
        _check_can_add(write, stage)
        [(group, _tables)] = (chosen := _by_group(stage, [players])).items()
        theirs = group.matches.current().filter(seats__player__in=players)
        given_up: dict[int, str] = {}
        if stage.shape.is_paired_by_round:
            number, given_up = _make_room(stage, theirs, players)
        else:
            number = theirs.aggregate(last=Max("round", default=0))["last"] + 1
        if not may_repeat:
            _warn_of_rematches(chosen)
        slots = list(group.slots.all())
        positions = {slot.player_id: Position(slot.position) for slot in slots}
        fixture = Fixture(number, tuple(positions[player.pk] for player in players))
        [match] = create_matches(stage, [(group, slots, [fixture])])
        Match.objects.filter(pk=match.pk).update(is_paired_by_hand=True)
        for player, what in given_up.items():
            match.seats.filter(player=player).update(instead_of=what)
        write.note(round=number)
        _settle(write, group)
    return match


def removable(stage: Stage) -> MatchQuerySet:
    """Those made by hand that have nothing on their sheets."""
    return Match.objects.open().filter(group__stage=stage, is_paired_by_hand=True, sheet__is_begun=False)


def remove_match(match: Match, by: Author) -> None:
    with writing(match.group.stage.tournament, by, "match_removed", players=match) as write:
        if not removable(match.group.stage).filter(pk=match.pk).exists():
            raise Refused(_("Only a match that was made by hand, and has no entry, can be removed."))
        seats = list(Seat.objects.filter(match=match).exclude(instead_of="").select_related("slot"))
        Sheet.objects.filter(match=match).delete()
        for seat in seats:
            _give_back(write.stage(match.group.stage), match, seat)
        _settle(write, match.group)


def _give_back(stage: Stage, removed: Match, seat: Seat) -> None:
    assert seat.slot is not None
    if seat.instead_of == Seat.InsteadOf.BYE:
        bye = Fixture(removed.round, (Position(seat.slot.position),))
        create_matches(stage, [(removed.group, list(removed.group.slots.all()), [bye])])
    else:
        stage.sit_outs.get_or_create(player=seat.player, round=removed.round)


def _settle(write: Write, group: Group) -> None:
    """A ruling that the table stands was about other matches than these."""
    Group.objects.filter(pk=group.pk).update(uneven_accepted=False)
    progress.after_group(write, group)


def _listed(tables: Sequence[Table]) -> str:
    return ", ".join(" – ".join(map(str, table)) for table in tables)[:200]


def _by_group(stage: Stage, tables: Sequence[Table]) -> dict[Group, list[Table]]:
    slots = Slot.objects.filter(group__stage=stage, departure="").select_related("group")
    groups = {slot.player_id: slot.group for slot in slots}
    chosen, seen = defaultdict(list), set()
    for table in tables:
        for player in table:
            if player.pk not in groups:
                raise Refused(_("%(name)s is not playing in “%(stage)s”.") % {"name": player, "stage": stage})
            if player in seen:
                raise Refused(_("%s is chosen twice.") % player)
            seen.add(player)
        if len({groups[player.pk] for player in table}) > 1:
            raise Refused(_("%s: they are in different groups.") % _listed([table]))
        chosen[groups[table[0].pk]].append(table)
    return chosen


def _check_bye(group: Group, number: int, tables: Sequence[Table]) -> None:
    if sum(len(table) == 1 for table in tables) > len(Standing(group).playing_in(number)) % 2:
        raise Refused(_("A round has one bye if its players are an odd number, and otherwise none."))


def _warn_of_rematches(chosen: dict[Group, list[Table]], but_round: int = 0) -> None:
    warnings = []
    for group, tables in chosen.items():
        others = (each for each in Standing(group).matches if each.status != Match.Status.CANCELLED)
        met = {frozenset(each.players): each.round for each in others if each.round != but_round}
        for table in tables:
            if number := met.get(frozenset(player.pk for player in table)):
                values = {"first": table[0], "second": table[-1], "round": number}
                again = _("This is a rematch: %(first)s and %(second)s are also paired in round %(round)d.")
                warnings.append((again if table[1:] else _("%(first)s had the bye in round %(round)d.")) % values)
    if warnings:
        raise Rematch(" ".join(warnings))


def _check_can_add(write: Write, stage: Stage) -> None:
    if not stage.shape.takes_added_matches:
        raise Refused(_("A match can be added only to a league or a Swiss."))
    if any(later.is_begun() for later in write.tournament.stages.filter(number__gt=stage.number)):
        raise Refused(_("A later stage has begun, so no match can be added to “%s”.") % stage)


def _make_room(stage: Stage, theirs: MatchQuerySet, players: Table) -> tuple[int, dict[int, str]]:
    """In the current Swiss round. Returns its number, and by player the bye or the sitting out that makes way."""
    if latest_round(stage).filter(status=Match.Status.PROPOSED).exists() or not (number := latest_number(stage)):
        raise Refused(_("Publish the round first, or pair these two in it by hand."))
    if busy := theirs.open().first():
        raise Refused(_("%s is still to be played in this round. To change it, pair the round by hand.") % busy)
    byes = theirs.filter(round=number, status=Match.Status.BYE)
    sit_outs = stage.sit_outs.filter(round=number, player__in=players)
    given_up: dict[int, str] = dict.fromkeys(sit_outs.values_list("player", flat=True), Seat.InsteadOf.SITTING_OUT)
    given_up |= dict.fromkeys(byes.values_list("seats__player", flat=True), Seat.InsteadOf.BYE)
    Sheet.objects.filter(match__in=byes).delete()
    sit_outs.delete()
    return number, given_up
