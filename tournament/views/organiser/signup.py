"""The organiser's side of sign-up: its settings, check-in and the draw."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.forms.signup import DrawForm, SignUpSettingsForm, WalkInForm
from tournament.hosting.links import public_url, reaches_phones
from tournament.models import Tournament
from tournament.roll import Roll
from tournament.services import check_in, signup
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import done, organiser_view


@organiser_view
def settings(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = SignUpSettingsForm(posted(request), instance=Roll(event).signup)
    with timezone.override(event.zone):
        refuse_if_stale(form)
        if form.is_valid():
            signup.set_up(event, organiser(request), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("signup:settings", event.slug)
    roll = Roll(event)
    address = public_url(request, roll.signup.get_absolute_url())
    context = {"event": event, "form": form, "roll": roll, "address": address, "is_reachable": reaches_phones(request)}
    return render(request, "signup/settings.html", context)


@require_POST
@organiser_view
def remove(request: HttpRequest, event: Tournament, registration_id: int) -> HttpResponse:
    registration = get_object_or_404(event.registrations, pk=registration_id)
    signup.cancel(registration, organiser(request))
    messages.success(request, _("%s has been removed.") % registration)
    return redirect("signup:settings", event.slug)


@organiser_view
def roll_call(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = WalkInForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "handle"):
            check_in.walk_in(event, organiser(request), form.entrant())
            return redirect("signup:check_in", event.slug)
    return render(request, "signup/check_in.html", {"event": event, "roll": Roll(event), "form": form})


@require_POST
@organiser_view
def mark(request: HttpRequest, event: Tournament) -> HttpResponse:
    """The button says which way, so that two organisers who tap the same name agree."""
    if "everyone" in request.POST:
        check_in.mark_everyone(event, organiser(request))
    else:
        name = request.POST.get("present") or request.POST.get("absent", "")
        check_in.mark(event, organiser(request), name, is_present="present" in request.POST)
    return redirect("signup:check_in", event.slug)


@organiser_view
def draw(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = DrawForm(posted(request), event)
    if form.is_valid():
        with refusal_on(form):
            count = check_in.draw(event, organiser(request), **form.cleaned_data)
            return done(request, _("The draw is made, with %d players.") % count, "stages", event)
    return render(request, "signup/draw.html", {"event": event, "form": form, "roll": Roll(event)})
