"""The organiser's page for the day."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournament.display.desk import tasks
from tournament.hosting import public_url
from tournament.models import Tournament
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
    }
    return render(request, "organiser/desk.html", context)
