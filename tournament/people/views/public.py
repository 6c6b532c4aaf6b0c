"""The ranking and careers: the same for every reader, and rendered once for each change of a public event."""

import threading
from collections.abc import Callable
from functools import wraps

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournament.digests import fingerprint
from tournament.display.finishes import KEEP_SECONDS
from tournament.display.pages import Page
from tournament.people.display.career import Career
from tournament.people.display.club import Club, club_version
from tournament.people.display.ranking import SETTLED_AFTER, public_people, rankings
from tournament.people.models import Person
from tournament.release import release

# After a result the first reader fits the ratings, and the others wait for that copy.
_rendering = threading.Lock()


def _club_page(view: Callable[..., Page]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def serve(request: HttpRequest, **parts: str) -> HttpResponse:
        key = fingerprint("people", parts, get_language())
        etag = f'W/"{fingerprint(key, club_version(), release())}"'
        response = get_conditional_response(request, etag) or HttpResponse(_html(key, etag, lambda: view(**parts)))
        response["ETag"], response["Cache-Control"] = etag, "public, max-age=0, s-maxage=1"
        return response

    # For the static site, which renders it with no request.
    serve.club_view = view  # type: ignore[attr-defined]
    return serve


def _html(key: str, etag: str, page: Callable[[], Page]) -> str:
    kept, html = cache.get(key, (None, ""))
    if kept != etag:
        with _rendering:
            kept, html = cache.get(key, (None, ""))
            if kept != etag:
                cache.set(key, (etag, html := render_to_string(*page())), KEEP_SECONDS)
    return str(html)


@_club_page
def ranking() -> Page:
    found = rankings(Club())
    rated = {row.person for each in found for row in each.rows}
    unrated = [person for person in public_people() if person not in rated]
    return "people/ranking.html", {"rankings": found, "unrated": unrated, "settled_after": SETTLED_AFTER}


@_club_page
def _career(slug: str) -> Page:
    career = Career(get_object_or_404(public_people(), slug=slug))
    return "people/career.html", {"career": career, "settled_after": SETTLED_AFTER}


@require_safe
@wraps(_career)
def career(request: HttpRequest, slug: str) -> HttpResponse:
    """The address of somebody who was merged leads to whom they became."""
    person = Person.objects.filter(slug=slug, merged_into__isnull=False).first()
    while person and person.merged_into:
        person = person.merged_into
    return redirect(get_object_or_404(public_people(), pk=person.pk)) if person else _career(request, slug=slug)
