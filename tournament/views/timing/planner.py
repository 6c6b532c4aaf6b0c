"""Before the day: the hall, whether the event fits in it, and the timetable."""

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.pace import pace_for
from tournament.digests import fingerprint
from tournament.display.fixes import describe
from tournament.forecast.advice import advise, plan_version
from tournament.forecast.chart import chart
from tournament.forecast.outlook import outlook, schedule_of
from tournament.forecast.timetable import round_names, suggested_periods, timetable
from tournament.forms.timing import FixForm, HallForm, LateStartForm, TimetableForm, WholeMatchHallForm
from tournament.models import Tournament
from tournament.models.timing import Period
from tournament.planning.fixes import ladders
from tournament.services.timing import schedule as service
from tournament.services.writing import Downstream, Refused
from tournament.views.access import organiser
from tournament.views.forms import posted, refuse_if_stale
from tournament.views.organiser.base import done, form_page, organiser_view


@organiser_view
def planner(request: HttpRequest, event: Tournament) -> HttpResponse:
    schedule = schedule_of(event)
    assumed = schedule.minutes_per_hand or float(pace_for(event.game).minutes_per_hand)
    hall_form = HallForm if event.scorer.has_hands else WholeMatchHallForm
    form = hall_form(posted(request), initial=model_to_dict(schedule) | {"minutes_per_hand": assumed})
    refuse_if_stale(form)
    if form.is_valid():
        service.set_hall(event, organiser(request), **form.cleaned_data)
        return redirect("timing:planner", event.slug)
    view = outlook(schedule)
    context = {
        "event": event,
        "form": form,
        "schedule": schedule,
        "advice": advise(schedule, view),
        "chart": chart(view, event.zone),
        "timetable": timetable(schedule),
        "periods_seen": _periods_seen(event),
    }
    return render(request, "timing/planner.html", context)


@require_POST
@organiser_view
def apply_fix(request: HttpRequest, event: Tournament) -> HttpResponse:
    form, programme = FixForm(request.POST), outlook(schedule_of(event)).programme
    is_current = form.is_valid() and form.cleaned_data["version"] == plan_version(event)
    if is_current and any(form.fix() in steps for steps in ladders(programme)):
        service.apply_fix(event, by := organiser(request), form.fix(), programme)
        messages.success(request, _("Applied: %s") % describe(form.fix(), programme))
        if by.downstream is Downstream.KEEP:
            messages.info(request, _("The matches that have begun stay as they are, with the same players."))
    else:
        messages.warning(request, _("The event has changed since that was offered, so nothing was applied."))
    return redirect("organiser:desk" if "from_desk" in request.POST else "timing:planner", event.slug)


@organiser_view
def edit_timetable(request: HttpRequest, event: Tournament) -> HttpResponse:
    schedule, names = schedule_of(event), round_names(event)
    published = timetable(schedule)
    form = TimetableForm(posted(request), names, suggested_periods(event, outlook(schedule).programme, names))
    seen = _periods_seen(event)
    if request.POST.get("seen", seen) != seen:
        form.add_error(None, _("Not saved: things have changed since this page was opened. Check it, and save again."))
    if names and form.is_valid():
        publish = "publish" in request.POST and schedule.starts_at is not None
        service.set_periods(event, organiser(request), form.periods(publish))
        messages.success(request, _("The timetable is published.") if publish else _("Saved."))
        return redirect("timing:planner", event.slug)
    context = {"event": event, "form": form, "schedule": schedule, "timetable": published, "periods_seen": seen}
    context["has_deadlines"] = not names and any(stage.deadline_days for stage in event.stages.all())
    return render(request, "timing/edit_timetable.html", context)


@require_POST
@organiser_view
def withdraw_timetable(request: HttpRequest, event: Tournament) -> HttpResponse:
    if request.POST.get("seen") not in (None, _periods_seen(event)):
        messages.warning(request, _("The timetable has changed since that page was opened, so it was not withdrawn."))
    else:
        service.withdraw_timetable(event, organiser(request))
    return redirect("timing:planner", event.slug)


@organiser_view
def start_late(request: HttpRequest, event: Tournament) -> HttpResponse:
    delay = schedule_of(event).delay
    form = LateStartForm(posted(request), initial={"minutes": delay})
    refuse_if_stale(form)
    # The desk's one-click offer says which delay it was worked out from.
    offered_at = request.POST.get("delay")
    if offered_at not in (None, str(delay)):
        raise Refused(_("The event has changed since that was offered, so nothing was applied."))
    if form.is_valid():
        service.start_late(event, organiser(request), form.cleaned_data["minutes"], unless_begun=offered_at is not None)
        return done(request, _("The timetable has been shifted."), "desk", event)
    hint = _("Every time in the timetable moves by this much. The hall's closing time does not.")
    return form_page(request, event, form, tab="desk", title=_("A late start"), hint=hint)


def _periods_seen(event: Tournament) -> str:
    """A note of the saved timetable, which a form sends back. The suggested lengths change with the pace."""
    periods = Period.objects.filter(stage__tournament=event)
    return fingerprint(list(periods.values_list("stage", "round", "minutes", "break_after")))
