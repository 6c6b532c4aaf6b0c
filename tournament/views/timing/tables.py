"""On the day: moving matches, and players who step out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.forms.timing import AwayForm, MoveForm
from tournament.models import Tournament
from tournament.models.timing import Schedule
from tournament.services.timing import tables
from tournament.services.writing import Refused
from tournament.views.access import organiser
from tournament.views.forms import posted
from tournament.views.organiser.base import done, form_page, organiser_view


@organiser_view
def move(request: HttpRequest, event: Tournament) -> HttpResponse:
    schedule = get_object_or_404(Schedule, tournament=event, tables__isnull=False)
    initial = {name: request.GET.get(name, "") for name in ("match", "table")}
    form = MoveForm(posted(request), event, schedule.tables or 0, initial)
    if form.is_valid():
        try:
            tables.move(form.cleaned_data["match"], organiser(request), form.cleaned_data["table"], form.agreed_to())
            return done(request, _("Saved."), "desk", event)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, tables.InTheWay):
                form.ask_about(refusal.matches)
    hint = _("If that table is taken, the two matches change places.")
    return form_page(request, event, form, tab="desk", title=_("Move a match"), hint=hint)


@organiser_view
def away(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = AwayForm(posted(request), event)
    if form.is_valid():
        tables.mark_away(form.cleaned_data["player"], organiser(request), form.cleaned_data["until"])
        return done(request, _("Saved."), "desk", event)
    hint = _("Their next match waits until then, and its table goes to somebody else.")
    return form_page(request, event, form, tab="desk", title=_("Mark a player away"), hint=hint)


@require_POST
@organiser_view
def back(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    tables.mark_back(get_object_or_404(event.players, number=number), organiser(request))
    return redirect("organiser:desk", event.slug)
