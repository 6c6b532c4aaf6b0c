"""The round clock: the organiser's buttons, and the referee's view of it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.display.rounds import current_round
from tournament.forms.timing import MinutesForm, PressForm, StartClockForm
from tournament.models import Match, Tournament
from tournament.services.timing import clock
from tournament.services.writing import Author
from tournament.views.access import Official, organiser
from tournament.views.forms import posted
from tournament.views.organiser.base import form_page, organiser_view
from tournament.views.referee.entrance import referee_view
from tournament.views.referee.matches import open_sheet, sheet_context

_Button = Callable[[Tournament, Author, int | None], None]


@organiser_view
def start(request: HttpRequest, event: Tournament) -> HttpResponse:
    stage, number = current_round(event) or (None, None)
    form = StartClockForm(posted(request), initial={"stage": stage, "round": number})
    if form.is_valid():
        clock.start(event, organiser(request), form.cleaned_data["minutes"], form.saw())
        return redirect("organiser:desk", event.slug)
    return form_page(request, event, form, tab="desk", title=_("Round clock"), button=_("Start the clock"))


@require_POST
@organiser_view
def press(request: HttpRequest, event: Tournament, button: _Button) -> HttpResponse:
    form = PressForm(request.POST)
    # No clock has the key 0, so a garbled one is refused like an old one.
    button(event, organiser(request), form.cleaned_data["clock"] if form.is_valid() else 0)
    return redirect("organiser:desk", event.slug)


@organiser_view
def extend(request: HttpRequest, event: Tournament, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.of(event).for_display(), pk=match_id)
    form = MinutesForm(posted(request), initial={"minutes": 5})
    if form.is_valid():
        clock.extend(match, organiser(request), form.cleaned_data["minutes"])
        return redirect("organiser:desk", event.slug)
    return form_page(request, event, form, tab="desk", title=_("Extend the time"), hint=str(match))


@require_safe
@referee_view
def at_the_table(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    return show_clock(request, official, match_id)


def show_clock(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    """The sheet polls for this alone, so that a half-filled form is never replaced."""
    return render(request, "timing/_match_clock.html", sheet_context(official, open_sheet(official, match_id)))
