"""The organiser's side of sign-up: its settings, check-in and the draw."""

from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.digests import fingerprint
from tournament.forecast.undrawn import outlook_for
from tournament.forms.signup import DrawForm, SignUpSettingsForm, WalkInForm
from tournament.hosting.links import public_url, reaches_phones
from tournament.models import Tournament
from tournament.outlines import OUTLINES
from tournament.roll import Roll
from tournament.services import check_in, signup, stages
from tournament.services.writing import Refused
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
    if registration := event.registrations.filter(pk=registration_id).first():
        signup.cancel(registration, organiser(request))
        messages.success(request, _("%s has been removed.") % registration)
    else:
        messages.info(request, _("That sign-up had already been cancelled or removed."))
    return redirect("signup:settings", event.slug)


@organiser_view
def roll_call(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = WalkInForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "handle"):
            check_in.walk_in(event, organiser(request), form.entrant())
            return redirect("signup:check_in", event.slug)
    roll = Roll(event)
    return render(request, "signup/check_in.html", {"event": event, "roll": roll, "form": form, "seen": _placed(roll)})


def _placed(roll: Roll) -> str:
    return fingerprint([person.name for person in roll.placed])


@require_POST
@organiser_view
def mark(request: HttpRequest, event: Tournament) -> HttpResponse:
    """The button says which way, so that two organisers who tap the same name agree."""
    data = request.POST
    try:
        if "everyone" not in data:
            name = data.get("present") or data.get("absent", "")
            check_in.mark(event, organiser(request), name, is_present="present" in data, identity=data.get("who", ""))
        elif data.get("seen") in (None, _placed(Roll(event))):
            check_in.mark_everyone(event, organiser(request))
        else:
            raise Refused(_("Not saved: the list has changed since this page was opened. Check it, and tap again."))
    except Refused as refusal:
        messages.error(request, str(refusal))
        if "HX-Request" in request.headers:
            # A tap replaces only its own button, which would leave the message unseen.
            return HttpResponse(headers={"HX-Refresh": "true"})
    return redirect("signup:check_in", event.slug)


@organiser_view
def draw(request: HttpRequest, event: Tournament) -> HttpResponse:
    form, roll = DrawForm(posted(request), event), Roll(event)
    refuse_if_stale(form, [person.name for person in roll.field])
    if form.is_valid():
        with refusal_on(form):
            count = check_in.draw(event, organiser(request), **form.cleaned_data)
            return done(request, _("The draw is made, with %d players.") % count, "stages", event)
    # The page asks again with each format that is picked.
    outline = request.GET.get("outline", form["outline"].value())
    context = {"event": event, "form": form, "roll": roll} | _prospect(event, outline, len(roll.field))
    return render(request, "signup/draw.html", context)


def _prospect(event: Tournament, outline: str, players: int) -> dict[str, Any]:
    """What the draw would make, and how long that would take."""
    if players < 2 or event.is_begun():
        return {}
    planned = stages.fitted(event, outline, players) if outline in OUTLINES else list(event.stages.all())
    try:
        for stage in planned:
            stages.check_stage(stage)
    except Refused as refusal:
        return {"obstacle": str(refusal)}
    if (outlook := outlook_for(event, planned, players)) is None:
        return {"obstacle": _("This format does not suit %d players. Choose another.") % players}
    # To the minute would claim more than is known.
    minutes = 5 * ceil(outlook.estimate.median / 5)
    return {
        "planned": planned,
        "matches": len(outlook.programme.jobs),
        "minutes": minutes,
        "outlook": outlook,
        "finish": outlook.time(minutes),
    }
