from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.models import Match, PlayerLink


@never_cache
@require_safe
def home(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(PlayerLink, token=token)
    matches = Match.objects.current().filter(seats__player__link=link).for_display()
    return render(request, "own_page/home.html", {"event": link.tournament, "link": link, "matches": matches})
