"""What an event has that can be written about, and which spot names each."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scoring.wording import Words
from tournament.models import Group, Match, Seat, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.report import spots

TITLES: Words = {
    spots.OPENING: pgettext_lazy("of a report", "Introduction"),
    spots.PLACINGS: _("Final placings"),
    spots.ROAD: _("The road to the title"),
    spots.RECORDS: _("Records of the day"),
    spots.CLOSING: _("Afterword"),
}
_MOST_MATCHES_OFFERED = 100


def spot_of(match: Match) -> str:
    """The match must be seated, and loaded `for_display`."""
    stage = match.group.stage
    # Where players meet only once, a new draw may put them in any round.
    meeting = 0 if stage.shape.is_round_robin and stage.legs == 1 else match.round
    players = (seat.played_by or seat.player for seat in match.seats.all())
    return spots.of_match(stage.number, meeting, (player.number for player in players if player))


def title_of(match: Match) -> str:
    return f"{match.where} · {match}"


def matches_at(event: Tournament, wanted: Collection[str]) -> dict[str, Match]:
    """By spot, in order of play."""
    players = [numbers for spot in wanted if (numbers := spots.players_in(spot))]
    if not players:
        return {}
    candidates = _matches_of(event, {each[0] for each in players}) & _matches_of(event, {each[-1] for each in players})
    return {spot: match for match in candidates.for_display() if (spot := spot_of(match)) in wanted}


def matches_of_anyone_called(event: Tournament, name: str) -> MatchQuerySet:
    """Those with a result first, and the latest first."""
    seats = Seat.objects.filter(Q(player__name__icontains=name) | Q(played_by__name__icontains=name))
    matches = _seated(event).filter(Exists(seats.filter(match=OuterRef("pk")))) if name else _seated(event)
    return matches.order_by("-sheet__is_begun", "-group__stage__number", "-round", "number", "pk").for_display()


def title_at(event: Tournament, spot: str) -> str:
    """Blank if the event has no such part."""
    if match := matches_at(event, [spot]).get(spot):
        return title_of(match)
    return _section_titles(event).get(spot, "")


def other_titles(event: Tournament, spot: str) -> dict[str, str]:
    """Where its commentary could go: any section, or a match of any of the same players."""
    matches = _matches_of(event, spots.players_in(spot)).reverse().for_display()[:_MOST_MATCHES_OFFERED]
    titles = _section_titles(event) | {spot_of(match): title_of(match) for match in matches}
    return {other: title for other, title in titles.items() if other != spot}


def _section_titles(event: Tournament) -> dict[str, str]:
    titles = {spot: str(title) for spot, title in TITLES.items()}
    for group in Group.objects.filter(stage__tournament=event).select_related("stage"):
        stage = group.stage
        titles[spots.of_stage(stage.number)] = str(stage)
        if stage.group_count > 1:
            titles[spots.of_group(stage.number, group.number)] = f"{stage} · {group}"
    return titles


def _seated(event: Tournament) -> MatchQuerySet:
    vacant = Seat.objects.filter(match=OuterRef("pk"), player=None)
    return Match.objects.of(event).current().filter(~Exists(vacant)).exclude(status=Match.Status.BYE)


def _matches_of(event: Tournament, numbers: Collection[int]) -> MatchQuerySet:
    seats = Seat.objects.filter(Q(player__number__in=numbers) | Q(played_by__number__in=numbers))
    return _seated(event).filter(Exists(seats.filter(match=OuterRef("pk"))))
