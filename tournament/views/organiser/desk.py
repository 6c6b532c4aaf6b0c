"""The organiser's page for the day."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.display.desk import tasks
from tournament.forecast.advice import recent_advice
from tournament.forecast.floor import Floor
from tournament.forecast.outlook import schedule_of
from tournament.hosting import public_url
from tournament.models import Match, Tournament
from tournament.own_page.forms import NoticeForm
from tournament.play.display.desk import online_stages, rulings_needed
from tournament.services import draws, results
from tournament.services.timing.tables import welcome_back
from tournament.services.writing import SYSTEM
from tournament.views.access import Official, organiser
from tournament.views.organiser.base import done, organiser_view
from tournament.views.referee.matches import match_lists


@require_safe
@organiser_view
def desk(request: HttpRequest, event: Tournament) -> HttpResponse:
    if not event.is_draw_fixed and not event.is_begun() and event.has_started():
        # Public pages read no clock, so they learn of the start from here.
        draws.fix_draw(event, SYSTEM)
    online = online_stages(event)
    context = {
        "tasks": [*rulings_needed(online), *tasks(event)],
        "online_stages": online,
        "notice_form": NoticeForm(),
        "public_address": public_url(request, event.get_absolute_url()),
        "has_referees": event.referee_links.filter(is_revoked=False).exists(),
        **match_lists(request, Official(event, request.user.get_username(), True, [])),
        **_timing(request, event),
    }
    return render(request, "organiser/desk.html", context)


def _timing(request: HttpRequest, event: Tournament) -> dict[str, Any]:
    schedule = schedule_of(event)
    if schedule.pk is None:
        return {}
    # Nothing else runs by the clock, so the desk's polling is what notices that somebody is due back.
    welcome_back(event)
    advice = recent_advice(schedule)
    floor = Floor(schedule, advice.tempo.minutes_per_hand, request.GET.get("tables"))
    return {"schedule": schedule, "advice": advice, "floor": floor}


@require_POST
@organiser_view
def fix_draw(request: HttpRequest, event: Tournament) -> HttpResponse:
    draws.fix_draw(event, organiser(request))
    return done(request, _("The draw is fixed. Anything that would change it will ask you first."), "desk", event)


@require_POST
@organiser_view
def free_draw(request: HttpRequest, event: Tournament) -> HttpResponse:
    draws.free_draw(event, organiser(request))
    return done(request, _("The draw is provisional again."), "stages", event)


@require_POST
@organiser_view
def reseating_seen(request: HttpRequest, event: Tournament, match_id: int) -> HttpResponse:
    results.note_reseating_seen(get_object_or_404(Match.objects.of(event), pk=match_id), organiser(request))
    return redirect("organiser:desk", event.slug)
