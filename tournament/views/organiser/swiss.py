"""Previewing, changing and publishing a Swiss round."""

from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.league import plain_number
from tournament.digests import fingerprint
from tournament.forms.rulings import SwapForm
from tournament.models import Group, Match, Player, SitOut, Stage, Tournament
from tournament.services import swiss
from tournament.services.writing import Refused
from tournament.standings import standings_of
from tournament.swiss_rounds import corrections_since_proposed, round_to_pair
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.organiser.base import done, organiser_view, stage_at


@organiser_view
def pairings(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = _stage_as_seen(request, event, number)
    if not stage.shape.is_paired_by_round:
        raise Http404
    form = SwapForm(posted(request), stage)
    if form.is_valid():
        with refusal_on(form):
            swiss.swap_players(stage, organiser(request), list(form.cleaned_data.values()))
            return done(request, _("Swapped."), "pairings", event, number)
    matches = list(swiss.latest_round(stage).for_display())
    context = {
        "event": event,
        "stage": stage,
        "form": form,
        "round": matches[0].round if matches else 0,
        "tables": _annotated(stage, matches),
        "is_proposed": any(match.status == Match.Status.PROPOSED for match in matches),
        "is_outdated": corrections_since_proposed(stage) > 0,
        "is_changeable": matches and not any(match.sheet.is_begun for match in matches),
        "obstacle": swiss.obstacle(stage),
        "can_pair_by_hand": round_to_pair(stage) > 0,
        "sit_outs": _sitting_out(stage, matches[0].round if matches else 1),
        "pairings_seen": _pairings_mark(stage),
    }
    return render(request, "organiser/pairings.html", context)


def _stage_as_seen(request: HttpRequest, event: Tournament, number: int) -> Stage:
    """The buttons act on the latest round, which may no longer be the one on the page."""
    stage = stage_at(request, event, number)
    if "pairings_seen" in request.POST and request.POST["pairings_seen"] != _pairings_mark(stage):
        raise Refused(_("The pairings have changed since that page was opened, so nothing was done."))
    return stage


def _pairings_mark(stage: Stage) -> str:
    seats = swiss.latest_round(stage).order_by("pk", "seats__index")
    return fingerprint(list(seats.values_list("pk", "seats__player")), corrections_since_proposed(stage))


def _sitting_out(stage: Stage, first_round: int) -> list[SitOut]:
    asked = stage.sit_outs.filter(round__range=(first_round, stage.rounds), player__status=Player.Status.ACTIVE)
    return list(asked.select_related("player")) if stage.allows_sitting_out else []


def _are_clubmates(match: Match) -> bool:
    clubs = [seat.player.club_key for seat in match.seats.all() if seat.player and seat.player.club_key]
    return len(set(clubs)) < len(clubs)


def _annotated(stage: Stage, matches: list[Match]) -> list[dict[str, object]]:
    """Each match with its players' points, and whether they have met, or had the bye, before."""
    standings = standings_of(stage.groups.all())
    points = {row.player: plain_number(row.points) for standing in standings for row in standing.table.rows}
    earlier = Counter(
        frozenset(each.players) for standing in standings for each in standing.matches if each.round < matches[0].round
    )
    return [
        {
            "seats": [(seat, points.get(seat.player_id or 0, 0)) for seat in match.seats.all()],
            "are_clubmates": stage.keeps_clubs_apart_in(match.round) and _are_clubmates(match),
            "is_by_hand": match.is_paired_by_hand,
            "is_repeat": earlier[frozenset(seat.player_id or 0 for seat in match.seats.all())],
        }
        for match in matches
    ]


@require_POST
@organiser_view
def propose(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.pair_round(stage_at(request, event, number), organiser(request), publish=False)
    return redirect("organiser:pairings", event.slug, number)


@require_POST
@organiser_view
def propose_again(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.pair_proposed_again(_stage_as_seen(request, event, number), organiser(request))
    return done(request, _("The round has been paired again."), "pairings", event, number)


@require_POST
@organiser_view
def publish(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.publish_round(_stage_as_seen(request, event, number), organiser(request))
    return done(request, _("The round is published."), "desk", event)


@require_POST
@organiser_view
def take_back(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.take_back_round(_stage_as_seen(request, event, number), organiser(request))
    return done(request, _("The round has been taken back."), "pairings", event, number)


@require_POST
@organiser_view
def pair_latecomers(request: HttpRequest, event: Tournament, group_id: int, first: int, second: int) -> HttpResponse:
    group = get_object_or_404(Group, stage__tournament=event, pk=group_id)
    swiss.pair_latecomers(group, organiser(request), [first, second])
    return done(request, _("They are paired."), "desk", event)
