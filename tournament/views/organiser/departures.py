"""What can happen to one player once play has begun."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.forms.players import LeavingForm, ReseatingForm, SubstituteForm
from tournament.forms.rulings import AdjustmentForm
from tournament.models import Adjustment, Tournament
from tournament.services import departures, rulings
from tournament.services.players import Entrant
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.organiser.base import done, form_page, organiser_view, player_at


@organiser_view
def withdraw(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    form = LeavingForm(posted(request), player)
    if form.is_valid():
        with refusal_on(form):
            departures.withdraw(player, organiser(request), **form.cleaned_data)
            return done(request, _("%s has left the event.") % player, "players", event)
    hint = _("This event's policy: %s. You can bring them back later.") % event.get_on_withdrawal_display()
    return form_page(request, event, form, tab="players", title=_("%s leaves the event") % player, hint=hint)


@require_POST
@organiser_view
def reinstate(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    form = ReseatingForm(request.POST, player)
    form.full_clean()
    departures.reinstate(player, organiser(request), **form.cleaned_data)
    return done(request, _("%s is back in the event.") % player, "players", event)


@organiser_view
def substitute(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    form = SubstituteForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "name"):
            departures.substitute(player, organiser(request), Entrant(**form.cleaned_data))
            return done(request, _("Saved."), "players", event)
    hint = _("The substitute takes over the place and its results so far. Finished sheets keep the old name.")
    return form_page(request, event, form, tab="players", title=_("A substitute for %s") % player, hint=hint)


@organiser_view
def adjust(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    form = AdjustmentForm(posted(request), player)
    if form.is_valid():
        rulings.adjust_points(player, organiser(request), **form.cleaned_data)
        return done(request, _("Saved."), "player", event, number)
    return form_page(request, event, form, tab="players", title=_("Penalty or bonus for %s") % player)


@require_POST
@organiser_view
def remove_adjustment(request: HttpRequest, event: Tournament, adjustment_id: int) -> HttpResponse:
    adjustment = get_object_or_404(Adjustment, player__tournament=event, pk=adjustment_id)
    rulings.remove_adjustment(adjustment, organiser(request))
    return done(request, _("Saved."), "player", event, adjustment.player.number)
