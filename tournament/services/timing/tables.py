"""The organiser's say in who plays where and when."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.models import Match, Player, Tournament
from tournament.models.timing import Absence, Schedule, Sitting
from tournament.services.results import fresh_match
from tournament.services.timing.calling import AT_A_TABLE, give_whole_limit
from tournament.services.writing import SYSTEM, Author, Refused, writing


def move(match: Match, by: Author, table: int) -> None:
    """Whatever was at that table takes this match's place: its old table, or the queue."""
    with writing(match.group.stage.tournament, by, "match_moved", players=match, table=table) as write:
        match = fresh_match(write, match)
        if not Schedule.objects.filter(tournament=write.tournament, tables__gte=table).exists():
            raise Refused(_("There is no table %d.") % table)
        if match.status not in AT_A_TABLE:
            raise Refused(_("Only a match that is ready or being played can have a table."))
        sitting = Sitting.objects.get_or_create(match=match)[0]
        seated = Sitting.objects.filter(match__group__stage__tournament=write.tournament, table__isnull=False)
        if was_queued := sitting.table is None:
            _make_way(match, table)
            sitting.called_at = timezone.now()
        seated.filter(table=table).update(table=sitting.table)
        sitting.table = table
        sitting.save()
        if was_queued and (clock := match.group.stage.clocks.first()):
            give_whole_limit(clock, [match.pk])


def _make_way(match: Match, table: int) -> None:
    """Before a match jumps the queue: calls give way to it, but play does not."""
    players = Player.objects.filter(seats__match=match)
    others = Match.objects.of(match.group.stage.tournament).exclude(pk=match.pk)
    playing = others.filter(status=Match.Status.PLAYING)
    if playing.filter(sitting__table=table).exists():
        raise Refused(_("A match is being played at table %d.") % table)
    if busy := players.filter(seats__match__in=playing).first():
        raise Refused(_("%s is in the middle of another match.") % busy)
    if away := players.filter(absence__until__gt=timezone.now()).first():
        raise Refused(_("%s is away. Mark them as back first.") % away)
    Sitting.objects.filter(match__in=others.filter(seats__player__in=players)).update(table=None)


def mark_away(player: Player, by: Author, until: datetime) -> None:
    hour = f"{until.astimezone(player.tournament.zone):%H:%M}"
    with writing(player.tournament, by, "player_away", name=player, time=hour) as write:
        if not write.tournament.players.filter(pk=player.pk).exists():
            raise Refused(_("%s is no longer in the event.") % player)
        Schedule.objects.get_or_create(tournament=write.tournament)
        Absence.objects.update_or_create(player=player, defaults={"until": until})


def mark_back(player: Player, by: Author) -> None:
    with writing(player.tournament, by, "player_back", name=player) as write:
        write.is_discarded = not Absence.objects.filter(player=player).delete()[0]


def welcome_back(event: Tournament) -> None:
    """Call the matches of those whose time away is over. Any write does so too, but there may not be one."""
    for player in event.players.filter(absence__until__lte=timezone.now()):
        mark_back(player, SYSTEM)
