from typing import cast

from django.contrib.auth.models import User
from django.db.models import Prefetch
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournament.forms.players import AddPlayersForm, PlayerForm, ReseatingForm
from tournament.models import Match, Slot, Tournament
from tournament.people.display.suggestions import known_to, recognised
from tournament.people.services.entering import link_entered, with_people
from tournament.services import players, sit_outs
from tournament.services.players import Entrant
from tournament.services.writing import Downstream, write_transaction
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on, refuse_if_stale
from tournament.views.organiser.base import done, form_page, organiser_view, player_at


@organiser_view
def player_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    user = cast(User, request.user)
    form = AddPlayersForm(posted(request), event, known := known_to(user))
    if form.is_valid():
        with refusal_on(form, "players"), write_transaction():
            keep_round = form.cleaned_data.get("keep_round", False)
            by = organiser(request)
            message = _what_adding_does(event, keep_round or by.downstream is Downstream.KEEP)
            people, typed = form.cleaned_data.get("people", []), form.cleaned_data["players"]
            entrants = with_people(people, typed, event.players.values_list("name", flat=True))
            link_entered(user, players.add_players(event, by, entrants, keep_round), people)
            return done(request, message, "players", event)
    first_groups = Slot.objects.filter(group__stage__number=1).select_related("group__stage")
    listed = event.players.select_related("identity").prefetch_related(Prefetch("slots", first_groups))
    context = {"event": event, "players": listed, "form": form, "recognised": recognised(listed, known)}
    return render(request, "organiser/players.html", context)


def _what_adding_does(event: Tournament, keep_round: bool) -> str:
    if not (keep_round or event.is_begun()):
        return _("Added, and the draw is made again.")
    if event.stages.filter(groups__matches__status=Match.Status.PROPOSED).exists():
        return _("Added. The round that was waiting to be published has been paired again.")
    return _("Added.")


@organiser_view
def edit(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    is_begun = event.is_begun()
    form = PlayerForm(posted(request), initial={"name": player.name, "note": player.note, "seed": player.seed})
    form.fields["seed"].disabled = is_begun
    refuse_if_stale(form)
    if form.is_valid():
        data = form.cleaned_data
        with refusal_on(form):
            players.edit_player(player, organiser(request), Entrant(data["name"], data["note"]), data["seed"])
            return done(request, _("Saved."), "players", event)
    has_points = any(not slot.group.stage.shape.is_bracket for slot in player.slots.select_related("group__stage"))
    context = {
        "event": event,
        "player": player,
        "form": form,
        "is_begun": is_begun,
        "has_points": has_points,
        "may_sit_out": sit_outs.stage_for(player) is not None,
    }
    return render(request, "organiser/player.html", context | {"reseating": ReseatingForm(None, player)})


@organiser_view
def remove(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = player_at(event, number)
    form = Form(posted(request))
    if form.is_valid():
        players.remove_player(player, organiser(request))
        return done(request, _("%s has been removed.") % player, "players", event)
    hint = _("The whole draw will be made again.")
    return form_page(
        request, event, form, tab="players", title=str(player), hint=hint, button=_("Remove from the event")
    )
