"""The organiser's buttons for play on the site."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.errors import RuleError
from scoring.writing import Stale
from tournament.models import Match, Tournament
from tournament.play.display.desk import Watched
from tournament.play.forms.rulings import MoreTimeForm, WalkoverForm
from tournament.play.models.lookups import PLAYABLE, online_match
from tournament.play.models.timekeeping import time_now
from tournament.play.services import rulings
from tournament.services.writing import Refused
from tournament.views.access import organiser
from tournament.views.forms import refusal_on
from tournament.views.organiser.base import done, organiser_view, stage_at


@require_POST
@organiser_view
def start_stage(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    rulings.start_stage(stage_at(request, event, number), organiser(request))
    return done(request, _("Play is open."), "desk", event)


@require_POST
@organiser_view
def pause_stage(request: HttpRequest, event: Tournament, number: int, is_paused: bool) -> HttpResponse:
    rulings.pause_stage(stage_at(request, event, number), organiser(request), is_paused)
    return redirect("organiser:desk", event.slug)


@require_POST
@organiser_view
def pause_match(request: HttpRequest, event: Tournament, match_id: int, is_paused: bool) -> HttpResponse:
    rulings.pause_match(_playable(event, match_id), organiser(request), is_paused)
    return redirect("online:match", event.slug, match_id)


@organiser_view
def manage_match(request: HttpRequest, event: Tournament, match_id: int) -> HttpResponse:
    match = _playable(event, match_id)
    watched, is_ruling = Watched(match, time_now()), "walkover-follows" in request.POST
    is_adding_time = request.method == "POST" and not is_ruling
    more_time = MoreTimeForm(request.POST if is_adding_time else None, match, watched.is_gathering)
    walkover = WalkoverForm(request.POST if is_ruling else None, match)
    if more_time.is_valid():
        with refusal_on(more_time):
            rulings.add_time(match, organiser(request), *more_time.chosen())
            messages.success(request, _("The time has been added."))
            return redirect("online:match", event.slug, match_id)
    if walkover.is_valid():
        _rule(request, match, walkover)
        return done(request, _("The walkover has been entered."), "desk", event)
    context = {"event": event, "match": match, "watched": watched, "more_time": more_time, "walkover": walkover}
    return render(request, "play/manage.html", context)


def _rule(request: HttpRequest, match: Match, form: WalkoverForm) -> None:
    try:
        rulings.rule_against(match, organiser(request), form.cleaned_data["seats"], form.cleaned_data["follows"])
    except Stale:
        raise Refused(_("They have played on since that page was opened, so nothing was done.")) from None
    except RuleError as error:
        raise Refused(match.group.stage.tournament.scorer.explain(error)) from None


def _playable(event: Tournament, match_id: int) -> Match:
    match = online_match(match_id, event.slug)
    if match is None or match.status not in PLAYABLE:
        raise Refused(_("This match is not being played, so nothing was done."))
    return match
