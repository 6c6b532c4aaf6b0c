"""Clubs, sitting out, and matches made by hand."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.league import exact, plain_number
from tournament.forms.pairing import ClubsForm, SitOutForm, TablesForm
from tournament.models import Match, Tournament
from tournament.services import by_hand, clubs, sit_outs
from tournament.services.writing import Refused
from tournament.swiss_rounds import obstacle, round_to_pair
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import done, form_page, organiser_view, player_at, stage_at


@organiser_view
def club_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = ClubsForm(posted(request), event)
    if form.is_valid():
        with refusal_on(form):
            is_redrawn = clubs.set_clubs(event, organiser(request), form.clubs())
            return done(
                request, _("Saved, and the draw is made again.") if is_redrawn else _("Saved."), "stages", event
            )
    return render(request, "organiser/clubs.html", {"event": event, "form": form})


@organiser_view
def sit_out(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player, by = player_at(event, number), organiser(request)
    if (stage := sit_outs.stage_for(player)) is None:
        raise Refused(_("%s is not in a Swiss stage that lets players sit out a round.") % player)
    if not (rounds := sit_outs.open_rounds(stage, by)):
        raise Refused(_("No round is left to sit out."))
    form = SitOutForm(posted(request), stage, player, rounds)
    refuse_if_stale(form)
    if form.is_valid():
        with refusal_on(form):
            sit_outs.choose_rounds(player, by, form.cleaned_data["rounds"])
            return done(request, _("Saved."), "pairings", event, stage.number)
    points = plain_number(exact(stage.sit_out_points or 0))
    hint = _("League points for each round sat out: %s. A round that is already paired is paired again.") % points
    return form_page(request, event, form, tab="players", title=str(player), hint=hint)


@organiser_view
def pair_by_hand(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    if not (due := round_to_pair(stage)):
        raise Refused(obstacle(stage))
    form, by = TablesForm(posted(request), stage, is_one_match=False), organiser(request)
    refuse_if_stale(form, due)
    is_saved, warning = _save(request, form, lambda ok: by_hand.pair(stage, by, due, form.tables(), may_repeat=ok))
    if is_saved:
        return done(request, _("They are paired."), "pairings", event, number)
    context = {"event": event, "stage": stage, "form": form, "warning": warning, "round": due}
    return render(request, "organiser/pair_by_hand.html", context)


@organiser_view
def add_match(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    stage = stage_at(request, event, number)
    if not stage.shape.takes_added_matches:
        raise Refused(_("A match can be added only to a league or a Swiss."))
    form, by = TablesForm(posted(request), stage, is_one_match=True), organiser(request)
    is_saved, warning = _save(request, form, lambda ok: by_hand.add_match(stage, by, *form.tables(), may_repeat=ok))
    if is_saved:
        return done(request, _("Added."), "add_match", event, number)
    added = by_hand.removable(stage).for_display()
    context = {"event": event, "stage": stage, "form": form, "warning": warning, "added": added}
    return render(request, "organiser/pair_by_hand.html", context)


def _save(request: HttpRequest, form: TablesForm, save: Callable[[bool], object]) -> tuple[bool, str]:
    """Whether it was saved, and the warning if a rematch is all that stands in the way."""
    if form.is_valid():
        with refusal_on(form):
            try:
                save(request.POST.get("rematch") == form.mark())
            except by_hand.Rematch as warning:
                return False, str(warning)
            return True, ""
    return False, ""


@require_POST
@organiser_view
def remove_match(request: HttpRequest, event: Tournament, match_id: int) -> HttpResponse:
    if (match := Match.objects.of(event).for_display().filter(pk=match_id).first()) is None:
        raise Refused(_("The pairings have changed since that page was opened, so nothing was done."))
    by_hand.remove_match(match, organiser(request))
    return done(request, _("The match has been removed."), "add_match", event, match.group.stage.number)
