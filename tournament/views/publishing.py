"""Taking an event's pages elsewhere."""

from inspect import unwrap

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from tournament.display.pages import Page
from tournament.hosting import public_url
from tournament.models import Tournament
from tournament.publishing.site import Site
from tournament.publishing.zipping import zipped
from tournament.views import public
from tournament.views.caching import public_page
from tournament.views.organiser.base import organiser_view


@xframe_options_exempt
@public_page
def embed(event: Tournament) -> Page:
    """The standings alone: the only page that another site may frame."""
    _template, context = unwrap(public.standings)(event)
    return "publishing/embed.html", context


@require_safe
@organiser_view
def data(request: HttpRequest, event: Tournament) -> HttpResponse:
    url = public_url(request, reverse("publishing:embed", args=[event.slug], query={"lang": get_language()}))
    iframe = f'<iframe src="{escape(url)}" title="{escape(event.name)}" width="100%" height="600"></iframe>'
    return render(request, "publishing/data.html", {"event": event, "iframe": iframe})


@require_safe
@organiser_view  # type: ignore[arg-type]
def site(request: HttpRequest, event: Tournament) -> StreamingHttpResponse:
    files = Site(event, request.LANGUAGE_CODE).files()
    headers = {"Content-Disposition": content_disposition_header(True, f"{event.slug}.zip")}
    return StreamingHttpResponse(zipped(files, event.slug), content_type="application/zip", headers=headers)
