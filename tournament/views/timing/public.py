"""The timetable, and the time."""

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def now(request: HttpRequest) -> JsonResponse:
    """Cached pages hold only deadlines. A countdown asks here how wrong its device's clock is."""
    return JsonResponse({"now": timezone.now()})
