"""A player calls a referee, steps out, or asks to withdraw."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.models import HelpRequest, Player
from tournament.own_page.forms import SteppingOutForm, WithdrawalForm
from tournament.own_page.services import requests
from tournament.own_page.views.holder import author, back_home, holder_view
from tournament.services.timing import tables
from tournament.views.forms import posted


@holder_view
@require_POST
def call_referee(request: HttpRequest, player: Player, token: str) -> HttpResponse:
    requests.ask(player, author(player), HelpRequest.Kind.REFEREE)
    return back_home(request, token)


@holder_view
@require_POST
def take_back(request: HttpRequest, player: Player, token: str, kind: str) -> HttpResponse:
    requests.close(player, author(player), kind)
    return back_home(request, token)


@holder_view
def away(request: HttpRequest, player: Player, token: str) -> HttpResponse:
    form = SteppingOutForm(posted(request), player.tournament)
    if form.is_valid():
        requests.step_out(player, author(player), form.cleaned_data["until"])
        return back_home(request, token)
    hint = _("The desk and your next opponent are told, and you are not called until then.")
    return _form_page(request, player, token, form, title=_("Step out"), hint=hint, button=_("Tell the desk"))


@holder_view
@require_POST
def back(request: HttpRequest, player: Player, token: str) -> HttpResponse:
    tables.mark_back(player, author(player))
    return back_home(request, token)


@holder_view
def withdraw(request: HttpRequest, player: Player, token: str) -> HttpResponse:
    form = WithdrawalForm(posted(request))
    if form.is_valid():
        requests.ask(player, author(player), HelpRequest.Kind.WITHDRAWAL, form.cleaned_data["note"])
        return back_home(request, token)
    hint = _("You stay in the event until the organiser takes you out.")
    return _form_page(request, player, token, form, title=_("Ask to withdraw"), hint=hint, button=_("Tell the desk"))


def _form_page(request: HttpRequest, player: Player, token: str, form: BaseForm, **words: str) -> HttpResponse:
    return render(request, "own_page/form.html", {"event": player.tournament, "token": token, "form": form, **words})
