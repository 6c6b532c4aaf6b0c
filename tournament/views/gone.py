"""An address that leads nowhere. If it was a match's, the page says what became of the match."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.defaults import page_not_found

from tournament.display.history import tell
from tournament.models import Match, Tournament
from tournament.views.access import find_official


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    parts = request.resolver_match.kwargs if request.resolver_match else {}
    is_of_a_match = parts.keys() >= {"slug", "match_id"}
    gone = _removed_match(request, parts["slug"], parts["match_id"]) if is_of_a_match else None
    if not gone and request.method == "POST" and "slug" in parts:
        gone = _overtaken(request, parts["slug"])
    return gone or page_not_found(request, exception)


def _overtaken(request: HttpRequest, slug: str) -> HttpResponse | None:
    """An organiser has pressed a button for something that was removed in another tab."""
    event = Tournament.objects.filter(slug=slug, organisers=request.user.pk or 0).first()
    return render(request, "overtaken.html", {"event": event}, status=HTTPStatus.NOT_FOUND) if event else None


def _removed_match(request: HttpRequest, slug: str, match_id: int) -> HttpResponse | None:
    event = Tournament.objects.filter(slug=slug).first()
    removal = event and event.removals.filter(first_match__lte=match_id, last_match__gte=match_id).last()
    if not event or not removal or Match.objects.filter(pk=match_id).exists():
        return None
    official = find_official(request, event)
    if not (official or event.is_public):
        return None
    # The history is the staff's to read.
    change = event.changes.filter(revision=removal.revision).first() if official and not official.is_player else None
    context = {"event": event, "official": official, "change": change, "told": change and tell(change, event)}
    response = render(request, "removed_match.html", context, status=HTTPStatus.GONE)
    add_never_cache_headers(response)
    return response
