"""A player chooses which Swiss rounds to miss."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from scoring.league import exact, plain_number
from tournament.forms.pairing import SitOutForm
from tournament.models import Player
from tournament.own_page.views.holder import author, back_home, holder_view
from tournament.services import sit_outs
from tournament.services.effects import DownstreamChange
from tournament.services.writing import Refused
from tournament.views.forms import posted, refusal_on


@holder_view
def sit_out(request: HttpRequest, player: Player, token: str) -> HttpResponse:
    stage, by = sit_outs.stage_for(player), author(player)
    if stage is None or not (rounds := sit_outs.open_rounds(stage, by)):
        raise Refused(_("No round is left to sit out."))
    form = SitOutForm(posted(request), stage, player, rounds)
    if form.is_valid():
        with refusal_on(form):
            try:
                sit_outs.choose_rounds(player, by, form.cleaned_data["rounds"])
            except DownstreamChange:
                raise Refused(_("That would change other players' matches. Ask at the desk.")) from None
            return back_home(request, token)
    hint = _("League points for each round sat out: %s. You can change your mind until that round is paired.")
    words = {"title": _("Sit out a round"), "hint": hint % plain_number(exact(stage.sit_out_points or 0))}
    context = {"event": player.tournament, "token": token, "form": form, "button": _("Save")}
    return render(request, "own_page/form.html", context | words)
