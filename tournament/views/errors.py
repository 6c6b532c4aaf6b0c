import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournament.views.api.errors import refusal
from tournament.views.forms import to_send_again


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Say what failed, and hold on to what was typed. Rendered without the request, which would need the database."""
    error = sys.exception()
    is_outage = isinstance(error, OperationalError | InterfaceError) and "no such" not in str(error)
    is_disk_full = is_outage and ("full" in str(error) or "No space" in str(error))
    status = 503 if is_outage else 500
    if is_disk_full:
        reason = _("The server's disk is full. Ask the organiser to free some space. Everything saved so far is safe.")
    elif is_outage:
        reason = _("The server cannot use its database just now. Tell the organiser. Everything saved so far is safe.")
    else:
        reason = _("The server met an error, and has written it in its log. Tell the organiser.")
    if request.path.startswith("/api/"):
        return refusal(status, reason)
    # Only a form that the view had begun to read. Reading the body now could fail again.
    fields = to_send_again(request.POST) if hasattr(request, "_post") and not request.FILES else []
    context = {
        "reason": reason,
        "fields": [] if any("password" in name for name, _ in fields) else fields,
    }
    return HttpResponse(render_to_string("500.html", context), status=status)
