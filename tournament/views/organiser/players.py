from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.forms.players import AddPlayersForm, PlayerForm
from tournament.models import Slot, Tournament
from tournament.services import players
from tournament.services.players import Entrant
from tournament.views.access import organiser
from tournament.views.forms import posted, refusal_on
from tournament.views.organiser.base import done, organiser_view


@organiser_view
def player_list(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = AddPlayersForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "players"):
            players.add_players(event, organiser(request), form.cleaned_data["players"])
            return done(request, _("Added."), "players", event)
    first_groups = Slot.objects.filter(group__stage__number=1).select_related("group__stage")
    listed = event.players.prefetch_related(Prefetch("slots", first_groups))
    return render(request, "organiser/players.html", {"event": event, "players": listed, "form": form})


@organiser_view
def edit(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = get_object_or_404(event.players, number=number)
    is_begun = event.is_begun()
    form = PlayerForm(posted(request), initial={"name": player.name, "note": player.note, "seed": player.seed})
    form.fields["seed"].disabled = is_begun
    if form.is_valid():
        data = form.cleaned_data
        with refusal_on(form):
            players.edit_player(player, organiser(request), Entrant(data["name"], data["note"]), data["seed"])
            return done(request, _("Saved."), "players", event)
    has_points = any(not slot.group.stage.shape.is_bracket for slot in player.slots.select_related("group__stage"))
    context = {"event": event, "player": player, "form": form, "is_begun": is_begun, "has_points": has_points}
    return render(request, "organiser/player.html", context)


@require_POST
@organiser_view
def remove(request: HttpRequest, event: Tournament, number: int) -> HttpResponse:
    player = get_object_or_404(event.players, number=number)
    players.remove_player(player, organiser(request))
    return done(request, _("%s has been removed.") % player, "players", event)
