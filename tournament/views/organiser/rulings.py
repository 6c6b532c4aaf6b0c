"""The organiser's rulings."""

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournament.display.desk import has_kept
from tournament.forms.rulings import CancelRoundsForm, LotForm
from tournament.models import Group, Stage, Tournament
from tournament.runners_up import RunnersUp
from tournament.services import rulings
from tournament.services.effects import DownstreamChange
from tournament.standings import Standing
from tournament.views.access import organiser
from tournament.views.forms import confirm_downstream, posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import done, form_page, organiser_view, stage_at


@organiser_view
def cancel_rounds(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    form = CancelRoundsForm(posted(request), stage)
    if form.is_valid():
        with refusal_on(form):
            count = rulings.cancel_rounds(stage, organiser(request), **form.cleaned_data)
            message = ngettext("%d match cancelled.", "%d matches cancelled.", count) % count
            if not count and stage.shape.is_paired_by_round:
                message = _("Those rounds will not be paired.")
            return done(request, message, "desk", event)
    hint = _("Matches that have begun are played out. Cancelled ones count for nothing, and can be restored.")
    if stage.shape.is_paired_by_round:
        hint += " " + _("To bring back a round that was never paired, raise the number of rounds in the settings.")
    title = _("Cancel the remaining rounds")
    return form_page(
        request, event, form, tab="stages", title=title, hint=hint, button=_("Cancel these matches"), stage=stage
    )


@require_POST
@organiser_view
def restore_matches(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    rulings.restore_matches(stage_at(request, event, number), organiser(request))
    return done(request, _("The cancelled matches are back."), "desk", event)


@require_POST
@organiser_view
def accept_uneven(request: HttpRequest, event: Tournament, group_id: int) -> HttpResponse:
    rulings.accept_uneven(group_of(event, group_id), organiser(request))
    return done(request, _("The table stands."), "desk", event)


@organiser_view
def lot(request: HttpRequest, event: Tournament, group_id: int) -> HttpResponse:
    group = group_of(event, group_id)
    return _settle_tie(request, event, group, Standing(group))


@organiser_view
def runners_up_lot(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    return _settle_tie(request, event, stage, RunnersUp(stage))


def _settle_tie(
    request: HttpRequest, event: Tournament, where: Group | Stage, ranking: Standing | RunnersUp
) -> HttpResponse:
    if not ranking.blocking_ties:
        return redirect("organiser:desk", event.slug)
    form = LotForm(posted(request), [ranking.players[player] for player in ranking.blocking_ties[0]])
    refuse_if_stale(form, sorted(form.tied))
    if form.is_valid():
        with refusal_on(form):
            data = form.cleaned_data
            rulings.record_lot(where, organiser(request), form.order(), data["method"], data["note"])
            return done(request, _("The tie is settled."), "desk", event)
    hint = _("Hold a play-off or draw lots, and record the order here. Whoever is left comes last.")
    return form_page(request, event, form, tab="desk", title=_("Settle the tie in %s") % where, hint=hint)


@require_POST
@organiser_view
def withdraw_lots(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    rulings.withdraw_lots(stage_at(request, event, number), organiser(request))
    return done(request, _("The lots are withdrawn."), "desk", event)


@organiser_view
def follow_results(request: HttpRequest, event: Tournament) -> HttpResponse:
    """Its effects are all there is to say of it, so the link leads straight to them."""
    if not has_kept(event):
        return done(request, _("Everyone now sits where the results put them."), "desk", event)
    try:
        if request.method == "POST":
            rulings.follow_results(event, organiser(request))
            message = _("Saved.") if has_kept(event) else _("Everyone now sits where the results put them.")
            return done(request, message, "desk", event)
        rulings.preview_following(event, organiser(request))
    except DownstreamChange as change:
        back = reverse("organiser:stages", args=[event.slug])
        return confirm_downstream(request, event, change.effects, back, offers_keep=False)
    hint = _("The right players start on blank sheets. What was played is set aside, not deleted.")
    title = _("Replay the kept matches")
    return form_page(request, event, Form(), tab="stages", title=title, hint=hint, button=title)


def group_of(event: Tournament, group_id: int) -> Group:
    return get_object_or_404(Group, stage__tournament=event, pk=group_id)
