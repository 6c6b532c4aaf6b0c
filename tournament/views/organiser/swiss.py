"""Previewing, changing and publishing a Swiss round."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.league import plain_number
from tournament.forms.rulings import SwapForm
from tournament.models import Match, Stage, Tournament
from tournament.services import swiss
from tournament.standings import Standing
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.organiser.base import done, organiser_view


@organiser_view
def pairings(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages, number=number, format=Stage.Kind.SWISS)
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
        "is_changeable": matches and not any(match.sheet.is_begun for match in matches),
        "obstacle": swiss.obstacle(stage),
    }
    return render(request, "organiser/pairings.html", context)


def _annotated(stage: Stage, matches: list[Match]) -> list[dict[str, object]]:
    """Each match with its players' points, and whether they have met, or had the bye, before."""
    standings = [Standing(group) for group in stage.groups.all()]
    points = {row.player: plain_number(row.points) for standing in standings for row in standing.table.rows}
    earlier = Counter(
        frozenset(each.players) for standing in standings for each in standing.matches if each.round < matches[0].round
    )
    return [
        {
            "seats": [(seat, points.get(seat.player_id or 0, 0)) for seat in match.seats.all()],
            "is_repeat": earlier[frozenset(seat.player_id or 0 for seat in match.seats.all())],
        }
        for match in matches
    ]


@require_POST
@organiser_view
def propose(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.pair_round(get_object_or_404(event.stages, number=number), organiser(request), publish=False)
    return redirect("organiser:pairings", event.slug, number)


@require_POST
@organiser_view
def publish(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.publish_round(get_object_or_404(event.stages, number=number), organiser(request))
    return done(request, _("The round is published."), "desk", event)


@require_POST
@organiser_view
def take_back(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    swiss.take_back_round(get_object_or_404(event.stages, number=number), organiser(request))
    return done(request, _("The round has been taken back."), "pairings", event, number)
