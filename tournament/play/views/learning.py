"""Pages for a newcomer: the tutorials, starting a practice game, and cards for a real table."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.moemoe.deck import STAND_IN
from scoring.games import scorer_for
from tournament.play.display.hanafuda import hanafuda_chart
from tournament.play.display.lessons import RULES, lesson
from tournament.play.display.table_page import table_context
from tournament.play.forms.practice import PRACTICE_FORMS, PracticeForm
from tournament.play.models.practice import Guest, PracticeClosure
from tournament.play.services import practice
from tournament.play.views.practice import seated
from tournament.play.views.rationing import rationed
from tournament.throttle import Throttle
from tournament.views.forms import refusal_on
from tournament.views.once import acts_once

NEW_GAMES = Throttle("practice", limit=30, window=timedelta(hours=1))
CARDS_ON_A_SHEET = 16
SAMPLES = [STAND_IN.card(key) for key in ("02-3", "04-2", "01-1", "06-1", "08-2")]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@rationed
@acts_once
def learn(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.get("game")
    forms = {game: form(request.POST if game == chosen else None) for game, form in PRACTICE_FORMS.items()}
    if chosen in forms and (guest := _started(request, forms[chosen])):
        return seated(guest)
    games = [(scorer_for(game), form) for game, form in forms.items()]
    context = {"games": games, "is_open": not PracticeClosure.objects.exists(), "deck": STAND_IN, "samples": SAMPLES}
    return render(request, "play/learn.html", context)


def _started(request: HttpRequest, form: PracticeForm) -> Guest | None:
    if not form.is_valid():
        return None
    if NEW_GAMES.blocks(request):
        form.add_error(
            None, _("Too many practice games have been started from this network. Try again within the hour.")
        )
        return None
    with refusal_on(form):
        guest = practice.start(**form.terms())
        NEW_GAMES.count(request)
        return guest
    return None


@require_safe
@rationed
def tutorial(request: HttpRequest, game: str) -> HttpResponse:
    if game not in RULES:
        raise Http404
    return render(request, "play/tutorial.html", table_context(game, RULES[game], {}, lesson=lesson(game)))


@require_safe
@rationed
def cut_outs(request: HttpRequest) -> HttpResponse:
    cards = STAND_IN.cards
    sheets = [cards[start : start + CARDS_ON_A_SHEET] for start in range(0, len(cards), CARDS_ON_A_SHEET)]
    return render(request, "play/cut_outs.html", {"deck": STAND_IN, "sheets": sheets})


@require_safe
@rationed
def hanafuda(request: HttpRequest) -> HttpResponse:
    return render(request, "play/hanafuda.html", {"deck": STAND_IN, "months": hanafuda_chart()})
