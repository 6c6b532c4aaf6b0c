"""The public sign-up form. It holds a CSRF token and reads the clock, so it is never cached."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.announcement.display.answers import for_the_public
from tournament.forms.signup import SignUpForm
from tournament.hosting.links import scoring_url
from tournament.models.signup import SignUp
from tournament.own_page.services import links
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
    form, status = SignUpForm(posted(request), list(event.questions.all())), 200
    if form.is_valid() and SIGN_UPS.blocks(request):
        form.add_error(None, _("There have been too many sign-ups from this connection. Try again in ten minutes."))
        status = 429
    if form.is_valid():
        with refusal_on(form, "handle"):
            registration = signup.sign_up(event, form.entrant(), form.cleaned_data["token"], form.answers())
            SIGN_UPS.count(request)
            return redirect(registration)
    roll = Roll(event)
    context = {
        "event": event,
        "form": form,
        "roll": roll,
        "respondents": for_the_public(roll),
        "origin": settings.PUBLIC_URL,
    }
    return render(request, "signup/form.html", context, status=status)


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
    path = links.link_for(registration).get_absolute_url() if person else ""
    context = {"event": event, "person": person, "own_page": path, "address": scoring_url(request, path)}
    return render(request, "signup/own.html", context)
