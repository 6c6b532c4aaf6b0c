"""Pairing a Swiss stage round by round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats import swiss
from tournament.formats.fixtures import Fixture, Position
from tournament.formats.seats import share_first_seats
from tournament.models import Group, Match, Player, Seat, Stage
from tournament.models.matches import MatchQuerySet
from tournament.services import progress
from tournament.services.cascade import Cascade
from tournament.services.fixtures import clubs_by_position, create_matches
from tournament.services.writing import Author, Refused, Write, writing
from tournament.standings import Standing
from tournament.swiss_rounds import latecomers, latest_number, unfinished
from tournament.swiss_rounds import latest_round as latest_round
from tournament.swiss_rounds import obstacle as obstacle


def pair_round(stage: Stage, by: Author, publish: bool = True) -> int:
    """Pair the next round and return its number. Unpublished, it is seen only by organisers."""
    with writing(stage.tournament, by, "round_paired" if publish else "round_proposed") as write:
        stage = write.stage(stage)
        if reason := obstacle(stage):
            raise Refused(reason)
        number = latest_number(stage) + 1
        for group in stage.groups.all():
            _pair(Standing(group), number)
        if not publish:
            latest_round(stage).update(status=Match.Status.PROPOSED)
        write.note(round=number)
    return number


def pair_proposed_again(stage: Stage, by: Author) -> None:
    """By the standings as they are now."""
    with writing(stage.tournament, by, "round_proposed") as write:
        _proposed_round(write, stage)
        for group in stage.groups.all():
            propose_again(group)


def propose_again(group: Group) -> None:
    """Fit an unpublished round to the players who are there now."""
    if first := group.matches.filter(status=Match.Status.PROPOSED).first():
        _propose_around(group, first.round)


def pair_again(write: Write, group: Group, number: int, by_hand: Sequence[Sequence[int]] = ()) -> None:
    """Pair a round that has not begun around these tables of players' keys. It is public only if it was before."""
    was_published = group.matches.current().filter(round=number).update(status=Match.Status.PROPOSED)
    _propose_around(group, number, by_hand)
    if was_published:
        release(group.matches.all())
    progress.after_group(write, group)


def _propose_around(group: Group, number: int, by_hand: Sequence[Sequence[int]] = ()) -> None:
    """Pairings that were made by hand earlier stand if they can."""
    proposed, standing = group.matches.filter(status=Match.Status.PROPOSED), Standing(group)
    playing = standing.playing_in(number)
    free = playing.difference(*by_hand)
    has_bye = len(playing) % 2 == 1 and all(len(table) > 1 for table in by_hand)
    earlier = proposed.filter(is_paired_by_hand=True).prefetch_related("seats")
    tables = {match.pk: [seat.player_id or 0 for seat in match.seats.all()] for match in earlier}
    kept = {pk: table for pk, table in tables.items() if free.issuperset(table) and (len(table) > 1 or has_bye)}
    Sheet.objects.filter(match__in=proposed.exclude(pk__in=kept)).delete()
    added = _seat(standing, number, by_hand) if by_hand else ()
    Match.objects.filter(pk__in=[match.pk for match in added]).update(
        is_paired_by_hand=True, status=Match.Status.PROPOSED
    )
    _pair(standing, number, [*kept.values(), *by_hand])
    group.matches.current().filter(round=number).update(status=Match.Status.PROPOSED)


def _pair(standing: Standing, number: int, by_hand: Sequence[Sequence[int]] = ()) -> None:
    """Everybody who is not at one of the tables made `by_hand`."""
    stage, waiting = standing.stage, standing.playing_in(number).difference(*by_hand)
    if not standing.has_rounds_to_pair or not waiting:
        return
    stage.sit_outs.filter(round=number, player__in=standing.departed).delete()
    positions = {slot.player_id: slot.position for slot in standing.slots if slot.player_id}
    played = [match.players for match in standing.matches if match.meeting]
    earlier = [[positions[player] for player in table] for table in [*played, *(by_hand if played else ())]]
    ranked = [swiss.Ranked(positions[row.player], row.points) for row in standing.table.rows if row.player in waiting]
    later = [[positions[pk] for pk in standing.playing_in(each)] for each in range(number + 1, stage.rounds + 1)]
    clubs = clubs_by_position(standing.slots) if stage.keeps_clubs_apart_in(number) else {}
    tables = share_first_seats(swiss.next_round(ranked, earlier, later, clubs), earlier)
    players = {position: player for player, position in positions.items()}
    _seat(standing, number, [[players[position] for position in table] for table in tables])


def _seat(standing: Standing, number: int, tables: Sequence[Sequence[int]]) -> list[Match]:
    positions = {slot.player_id: Position(slot.position) for slot in standing.slots}
    fixtures = [Fixture(number, tuple(positions[player] for player in table)) for table in tables]
    return create_matches(standing.stage, [(standing.group, standing.slots, fixtures)])


def publish_round(stage: Stage, by: Author) -> None:
    with writing(stage.tournament, by, "round_paired") as write:
        release(_proposed_round(write, stage))


def release(matches: MatchQuerySet) -> None:
    """Make those of them that are proposed public."""
    proposed = list(matches.filter(status=Match.Status.PROPOSED).for_display())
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
        Match.objects.filter(seats__in=seats).update(is_paired_by_hand=True)
        Cascade(write).run(moves)


def pair_latecomers(group: Group, by: Author, numbers: Sequence[int]) -> None:
    """`numbers` are the players who were offered. The match takes the place of a bye, and of its points."""
    with writing(group.stage.tournament, by, "latecomers_paired") as write:
        stage, players = write.stage(group.stage), latecomers(group.stage).get(group.pk)
        if not players or [each.number for each in players] != list(numbers):
            raise Refused(_("These two are no longer both waiting for an opponent."))
        matches = latest_round(stage)
        number, slots = matches[0].round, list(group.slots.all())
        Sheet.objects.filter(match__in=matches.filter(status=Match.Status.BYE, seats__player__in=players)).delete()
        positions = {slot.player_id: Position(slot.position) for slot in slots}
        fixture = Fixture(number, tuple(positions[player.pk] for player in players))
        create_matches(stage, [(group, slots, [fixture])], group.next_match_number())
        write.note(players=" – ".join(map(str, players)), round=number)


def _proposed_round(write: Write, stage: Stage) -> MatchQuerySet:
    proposed = _unplayed_round(write, stage).filter(status=Match.Status.PROPOSED)
    if not proposed.exists():
        raise Refused(_("There is no round waiting to be published."))
    # An undo can reopen a match of the round before.
    if reason := unfinished(stage):
        raise Refused(reason)
    return proposed


def _unplayed_round(write: Write, stage: Stage) -> MatchQuerySet:
    matches = latest_round(stage := write.stage(stage))
    if not stage.shape.is_paired_by_round or not (first := matches.first()):
        raise Refused(_("No round has been paired."))
    if matches.filter(sheet__is_begun=True).exists():
        raise Refused(_("Round %d has begun, so its pairings stand.") % first.round)
    write.note(round=first.round)
    return matches
