"""An entry that arrives without a session, a CSRF token or its match is handed back, not lost."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from tournament.views.forms import to_send_again

# Asks for the form again, filled in. It never saves, so another site cannot use this page to get an entry past CSRF.
REVIEW = "review"


def hands_back_when_turned_away(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    # The CSRF check moves inside, where its refusal can be seen.
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def serve(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        try:
            response = protected(request, slug, **parts)
        except Http404:
            if request.method != "POST":
                raise
            return _hand_back(request, 404, is_gone=True)
        if request.method == "POST" and response.status_code in (403, 404):
            return _hand_back(request, response.status_code)
        if request.method == "POST" and response.get("Location") == reverse("referee:name", args=[slug]):
            return _hand_back(request, 404)
        return response

    return serve


@never_cache
def _hand_back(request: HttpRequest, status: int, is_gone: bool = False) -> HttpResponse:
    fields = to_send_again(request.POST, but=("csrfmiddlewaretoken", REVIEW))
    context = {"fields": fields, "needs_link": status == 404, "is_gone": is_gone}
    return render(request, "referee/unsent.html", context, status=status)
