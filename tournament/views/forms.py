"""What views that take a form share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from tournament.models import Tournament
from tournament.services.cascade import Effects
from tournament.services.writing import Refused


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a service's refusal as an error of the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))


def confirm_downstream(request: HttpRequest, event: Tournament, effects: Effects, back: str) -> HttpResponse:
    """Show what an unsaved write would do, with buttons that send the same form again with the answer."""
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "downstream")
    ]
    context = {"event": event, "effects": effects, "fields": fields, "back": back}
    return render(request, "organiser/downstream.html", context, status=409)
