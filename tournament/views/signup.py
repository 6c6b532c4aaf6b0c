"""The public sign-up form. It holds a CSRF token and reads the clock, so it is never cached."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.forms.signup import SignUpForm
from tournament.hosting.links import public_url
from tournament.models.signup import SignUp
from tournament.roll import Roll
from tournament.services import signup
from tournament.services.writing import Refused
from tournament.throttle import Throttle
from tournament.views.access import visible_event
from tournament.views.forms import posted, refusal_on
from tournament.views.once import acts_once

# Enough for one person to sign up their whole circle.
SIGN_UPS = Throttle("sign-ups", limit=10)


@never_cache
def form(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(request, slug)
    get_object_or_404(SignUp, tournament=event)
    form, status = SignUpForm(posted(request)), 200
    if form.is_valid() and SIGN_UPS.blocks(request):
        form.add_error(None, _("There have been too many sign-ups from this connection. Try again in ten minutes."))
        status = 429
    if form.is_valid():
        with refusal_on(form, "handle"):
            registration = signup.sign_up(event, form.entrant(), form.cleaned_data["token"])
            SIGN_UPS.count(request)
            return redirect(registration)
    return render(request, "signup/form.html", {"event": event, "form": form, "roll": Roll(event)}, status=status)


@never_cache
@acts_once
def own(request: HttpRequest, slug: str, token: UUID) -> HttpResponse:
    """One person's place, for whoever has its address."""
    event = visible_event(request, slug)
    registration = get_object_or_404(event.registrations, token=token)
    if request.method == "POST":
        try:
            signup.cancel(registration)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(registration)
        messages.success(request, _("The sign-up of %s is cancelled.") % registration)
        return redirect("signup:form", slug)
    person = Roll(event).holding(registration)
    context = {"event": event, "person": person, "address": public_url(request, registration.get_absolute_url())}
    return render(request, "signup/own.html", context)
