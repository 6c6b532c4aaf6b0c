"""The organiser's say in who plays where and when."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.wording import listed
from tournament.display.rounds import AT_A_TABLE, in_play
from tournament.display.timing import absences
from tournament.models import Match, Player, Tournament
from tournament.models.timing import Absence, Schedule, Sitting
from tournament.services.results import fresh_match
from tournament.services.timing.calling import call_time, give_whole_limit
from tournament.services.writing import SYSTEM, Author, Refused, writing


class InTheWay(Refused):
    """A move would send these matches back to the queue. Their sheets are blank, but they may be on paper."""

    def __init__(self, matches: list[Match]) -> None:
        names = listed([f"{match} ({match.where})" for match in matches])
        super().__init__(_("This would take the table from a match that may be in play: %s.") % names)
        self.matches = matches


def move(match: Match, by: Author, table: int, may_displace: Collection[int] | None = None) -> None:
    """Whatever was at that table takes this match's place: its old table, or the queue.

    With `may_displace`, any other match under way that would lose its table raises InTheWay.
    """
    with writing(match.group.stage.tournament, by, "match_moved", players=match, table=table) as write:
        match = fresh_match(write, match)
        if not Schedule.objects.filter(tournament=write.tournament, tables__gte=table).exists():
            raise Refused(_("There is no table %d.") % table)
        if match.status not in AT_A_TABLE:
            raise Refused(_("Only a match that is ready or being played can have a table."))
        if match.group.stage.online:
            raise Refused(_("This match is played on the site, so it needs no table."))
        sitting = Sitting.objects.get_or_create(match=match)[0]
        seated = Sitting.objects.filter(match__group__stage__tournament=write.tournament, table__isnull=False)
        if was_queued := sitting.table is None:
            _make_way(match, table, may_displace)
            sitting.called_at = call_time(write.tournament, timezone.now())
        seated.filter(table=table).update(table=sitting.table)
        sitting.table = table
        sitting.save()
        if was_queued and (clock := match.group.stage.clocks.first()):
            give_whole_limit(clock, [match.pk])


def _make_way(match: Match, table: int, may_displace: Collection[int] | None) -> None:
    """Before a match jumps the queue: calls give way to it, but play does not."""
    event, players = match.group.stage.tournament, Player.objects.filter(seats__match=match)
    others = Match.objects.of(event).exclude(pk=match.pk)
    playing = others.filter(status=Match.Status.PLAYING).played()
    if playing.filter(sitting__table=table).exists():
        raise Refused(_("A match is being played at table %d.") % table)
    if busy := players.filter(seats__match__in=playing).first():
        raise Refused(_("%s is in the middle of another match.") % busy)
    if away := players.filter(absence__until__gt=timezone.now()).first():
        raise Refused(_("%s is away. Mark them as back first.") % away)
    in_the_way = others.filter(Q(sitting__table=table) | Q(seats__player__in=players, sitting__table__isnull=False))
    under_way = list(in_play(event).filter(pk__in=in_the_way).for_display())
    if may_displace is not None and any(each.pk not in may_displace for each in under_way):
        raise InTheWay(under_way)
    Sitting.objects.filter(match__in=in_the_way).delete()


def mark_away(player: Player, by: Author, until: datetime) -> None:
    hour = f"{until.astimezone(player.tournament.zone):%H:%M}"
    with writing(player.tournament, by, "player_away", name=player, time=hour) as write:
        if not write.tournament.players.filter(pk=player.pk, status=Player.Status.ACTIVE).exists():
            raise Refused(_("%s is no longer in the event.") % player)
        Schedule.objects.get_or_create(tournament=write.tournament)
        Absence.objects.update_or_create(player=player, defaults={"until": until})


def mark_back(player: Player, by: Author) -> None:
    with writing(player.tournament, by, "player_back", name=player) as write:
        write.is_aside = True
        write.is_discarded = not Absence.objects.filter(player=player).delete()[0]


def welcome_back(event: Tournament) -> None:
    """Call the matches of those whose time away is over. Any write does so too, but there may not be one."""
    for absence in absences(event).filter(until__lte=timezone.now()).select_related("player__tournament"):
        mark_back(absence.player, SYSTEM)
