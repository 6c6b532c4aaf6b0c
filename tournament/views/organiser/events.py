"""An organiser's events, and each one's own settings."""

from copy import copy
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.display.history import tell
from tournament.forms.events import DeleteEventForm, NewEventForm, OrganisersForm, SettingsForm
from tournament.forms.timing import HoursForm
from tournament.models import Tournament
from tournament.people.display.suggestions import known_to
from tournament.people.services.entering import link_entered
from tournament.services import events
from tournament.services.timing.schedule import set_hall
from tournament.services.writing import write_transaction
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.once import acts_once
from tournament.views.organiser.base import done, form_page, organiser_view


@never_cache
@login_required
def event_list(request: HttpRequest) -> HttpResponse:
    own = Tournament.objects.filter(organisers=cast(User, request.user)).select_related("champion")
    return render(request, "organiser/events.html", {"events": own})


@never_cache
@login_required
@acts_once
def new_event(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form, hours = NewEventForm(posted(request), known=known_to(user)), HoursForm(posted(request))
    if form.is_valid() and hours.is_valid():
        with refusal_on(form), write_transaction():
            event = events.create_event(form.plan(), organiser(request), user)
            link_entered(user, event.players.order_by("number"), form.cleaned_data.get("people", []))
            if hours.has_changed():
                set_hall(event, organiser(request), **hours.cleaned_data)
                return redirect("timing:planner", event.slug)
            if not form.cleaned_data["players"]:
                return done(request, _("The event is made. Now for its players."), "players", event)
            return done(request, _("The event is ready, and so are its first matches."), "desk", event)
    return render(request, "organiser/new_event.html", {"form": form, "hours": hours})


@organiser_view
def settings(request: HttpRequest, event: Tournament) -> HttpResponse:
    # A copy, because validating a model form writes on its instance.
    form = SettingsForm(posted(request), instance=copy(event))
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            events.update_event(event, organiser(request), **form.cleaned_data)
            return done(request, _("Saved."), "settings", event)
    return render(request, "organiser/settings.html", {"event": event, "form": form})


@organiser_view
def rules(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = event.scorer.rules_form(posted(request), initial=event.rules)
    refuse_if_stale(form)
    if form.is_valid():
        events.set_rules(event, organiser(request), form.chosen())
        return done(request, _("Saved."), "stages", event)
    hint = _("A stage can have its own. A change applies to every round that has not begun.")
    return form_page(request, event, form, tab="stages", title=_("House rules"), hint=hint)


@organiser_view
def organisers(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = OrganisersForm(
        posted(request), initial={"organisers": [user.pk for user in event.organisers.order_by("pk")]}
    )
    refuse_if_stale(form)
    if form.is_valid():
        chosen = list(form.cleaned_data["organisers"])
        events.set_organisers(event, organiser(request), chosen)
        return done(request, _("Saved."), "settings", event) if request.user in chosen else redirect("organiser:events")
    hint = _("Each of them can change everything in this event. To add somebody new, invite a colleague first.")
    return form_page(request, event, form, tab="settings", title=_("Organisers"), hint=hint)


@organiser_view
def delete(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = DeleteEventForm(posted(request))
    if form.is_valid():
        events.delete_event(event)
        messages.success(request, _("“%s” has been deleted.") % event)
        return redirect("organiser:events")
    return form_page(request, event, form, tab="settings", title=_("Delete the event"), button=_("Delete"))


@require_safe
@organiser_view
def history(request: HttpRequest, event: Tournament) -> HttpResponse:
    page = Paginator(event.changes.all(), 100).get_page(request.GET.get("page"))
    context = {"event": event, "page": page, "changes": [(change, tell(change, event)) for change in page]}
    return render(request, "organiser/history.html", context)
