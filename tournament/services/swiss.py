"""Pairing a Swiss stage round by round."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats import swiss
from tournament.formats.fixtures import Fixture, Position
from tournament.models import Group, Match, Player, Seat, Stage, Vacancy
from tournament.models.matches import MatchQuerySet
from tournament.services import progress
from tournament.services.fixtures import create_matches
from tournament.services.writing import Author, Refused, Write, writing
from tournament.standings import Standing


def latest_round(stage: Stage) -> MatchQuerySet:
    """Published or not."""
    matches = Match.objects.filter(group__stage=stage).exclude(status=Match.Status.SHELVED)
    return matches.filter(round=matches.aggregate(last=Max("round", default=0))["last"])


def obstacle(stage: Stage) -> str:
    """Why the next round cannot be paired now, if it cannot."""
    if not stage.shape.is_paired_by_round:
        return _("“%s” is not paired round by round.") % stage
    if latest_round(stage).filter(status=Match.Status.PROPOSED).exists():
        return _("A round is already waiting to be published.")
    if unfinished := Match.objects.filter(group__stage=stage).open().count():
        return _("The current round is not over: %d to go.") % unfinished
    standings = [Standing(group) for group in stage.groups.all()]
    if any(slot.occupant is Vacancy.PENDING for standing in standings for slot in standing.slots):
        return _("Its players are not all known yet.")
    if not any(standing.has_rounds_to_pair for standing in standings):
        return _("Every round has been played.")
    return ""


def pair_round(stage: Stage, by: Author, publish: bool = True) -> int:
    """Pair the next round and return its number. Unpublished, it is seen only by organisers."""
    with writing(stage.tournament, by, "round_paired" if publish else "round_proposed") as write:
        stage = write.stage(stage)
        if reason := obstacle(stage):
            raise Refused(reason)
        number = 1 + (latest_round(stage).values_list("round", flat=True).first() or 0)
        for group in stage.groups.all():
            _pair(group, number)
        if not publish:
            latest_round(stage).update(status=Match.Status.PROPOSED)
        write.note(round=number)
    return number


def _pair(group: Group, number: int) -> None:
    standing = Standing(group)
    if not standing.has_rounds_to_pair:
        return
    positions = {slot.player_id: slot.position for slot in standing.slots}
    present = [row for row in standing.table.rows if row.player not in standing.departed]
    earlier = [[positions[player] for player in match.players] for match in standing.matches if match.meeting]
    tables = swiss.next_round([swiss.Ranked(positions[row.player], row.points) for row in present], earlier)
    fixtures = [Fixture(number, tuple(map(Position, table))) for table in tables]
    create_matches(group.stage, [(group, standing.slots, fixtures)], group.next_match_number())


def publish_round(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "round_paired") as write:
        proposed = list(_unplayed_round(write, stage).filter(status=Match.Status.PROPOSED).for_display())
        if not proposed:
            raise Refused(_("There is no round waiting to be published."))
        for match in proposed:
            match.status = Match.Status.WAITING
            match.status = match.status_with([seat.occupant for seat in match.seats.all()])
        Match.objects.bulk_update(proposed, ["status"], batch_size=200)


def take_back_round(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "round_taken_back") as write:
        Sheet.objects.filter(match__in=_unplayed_round(write, stage)).delete()
        progress.after_groups(write, stage.groups.all())


def swap_players(stage: Stage, by: Author, players: Sequence[Player]) -> None:
    """Exchange two players' seats in the latest round."""
    with writing(stage.tournament, by, "players_swapped", names=" ⇄ ".join(map(str, players))) as write:
        seats = list(Seat.objects.filter(match__in=_unplayed_round(write, stage), player__in=players))
        if len(seats) != 2 or seats[0].match.group_id != seats[1].match.group_id:
            raise Refused(_("Choose two different players from the same group's round."))
        first, second = seats
        moves = [(first, second.occupant), (second, first.occupant)]
        first.slot, second.slot = second.slot, first.slot
        Seat.objects.bulk_update(seats, ["slot"])
        progress.reseat(write, moves)


def _unplayed_round(write: Write, stage: Stage) -> MatchQuerySet:
    matches = latest_round(stage := write.stage(stage))
    if not stage.shape.is_paired_by_round or not (first := matches.first()):
        raise Refused(_("No round has been paired."))
    if matches.filter(sheet__is_begun=True).exists():
        raise Refused(_("Round %d has begun, so its pairings stand.") % first.round)
    write.note(round=first.round)
    return matches
