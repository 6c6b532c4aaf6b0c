"""The organiser's page for the day."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.display.desk import tasks
from tournament.forecast.advice import recent_advice
from tournament.forecast.floor import Floor
from tournament.forecast.outlook import schedule_of
from tournament.hosting import public_url
from tournament.models import Tournament
from tournament.services.timing.tables import welcome_back
from tournament.views.access import Official
from tournament.views.organiser.base import organiser_view
from tournament.views.referee.matches import match_lists


@require_safe
@organiser_view
def desk(request: HttpRequest, event: Tournament) -> HttpResponse:
    context = {
        "tasks": tasks(event),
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
