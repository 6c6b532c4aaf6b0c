"""The timetable, and the time."""

from django.http import Http404, HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.display.rounds import break_ends_at, current_round
from tournament.display.timing import calls
from tournament.forecast.outlook import schedule_of
from tournament.forecast.timetable import timetable
from tournament.models import Tournament
from tournament.views.caching import Page, public_page


@public_page
def published(event: Tournament) -> Page:
    schedule = schedule_of(event)
    if schedule.pk is None:
        raise Http404
    context = {"schedule": schedule, "timetable": timetable(schedule), "current": current_round(event)}
    return "timing/timetable.html", context | {"calls": calls(event), "break_ends_at": break_ends_at(event)}


@require_safe
@never_cache
def now(request: HttpRequest) -> JsonResponse:
    """Cached pages hold only deadlines. A countdown asks here how wrong its device's clock is."""
    return JsonResponse({"now": timezone.now()})
