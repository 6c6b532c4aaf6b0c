"""Players scoring their own match, on the referee's sheet at an address under their link."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from tournament.models import Match, Player
from tournament.models.matches import MatchQuerySet
from tournament.own_page.display.agreement import phone_of
from tournament.own_page.forms import AttestationForm
from tournament.own_page.services import attesting
from tournament.own_page.views.holder import author, back_home, holder_view
from tournament.services.writing import Author, Refused
from tournament.views.access import Official, answering
from tournament.views.referee import entries, matches
from tournament.views.timing.clock import show_clock


@dataclass(frozen=True, kw_only=True)
class Seated(Official):
    """A player at one of their own matches."""

    player: Player
    seat: int
    token: str

    def matches(self) -> MatchQuerySet:
        return Match.objects.of(self.event).filter(pk=self.match_id or 0)

    def may_score(self, match: Match) -> bool:
        return any((seat.index, seat.player_id) == (self.seat, self.player.pk) for seat in match.seats.all())

    @property
    def is_player(self) -> bool:
        return True

    @property
    def own_page(self) -> str:
        return reverse("own_page:home", args=[self.token])

    def sheet_url(self, match_id: int) -> str:
        return reverse("own_page:sheet", args=[self.token, match_id])

    def author(self, request: HttpRequest) -> Author:
        return replace(answering(request, self.name), phone=phone_of(self.seat), is_player=True).without_choices()


def seated_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that takes an official. A refusal is a page, from which the phone's outbox reads the reason."""

    @gzip_page
    @holder_view
    @wraps(view)
    def admit(request: HttpRequest, player: Player, token: str, match_id: int, **parts: Any) -> HttpResponse:
        event = player.tournament
        seat = (
            Match.objects.of(event)
            .filter(pk=match_id, seats__player=player)
            .values_list("seats__index", flat=True)
            .first()
        )
        if problem := _obstacle(player, seat):
            context = {"event": event, "token": token, "problem": problem}
            return render(request, "own_page/refused.html", context, status=404)
        official = Seated(event, player.name, False, [], match_id, player=player, seat=seat or 0, token=token)
        return view(request, official, match_id=match_id, **parts)

    return admit


def _obstacle(player: Player, seat: int | None) -> str:
    if not player.tournament.opponent_confirms:
        return _("This event does not let players score their own matches.")
    if not player.is_active:
        return _("%s is no longer in the event.") % player
    return _("This is not one of your matches. The organiser may have changed the pairings.") if seat is None else ""


# Only staff fix a draw by opening a sheet, so this is not the referee's `sheet`.
sheet = seated_view(require_safe(matches.sheet_page))
changes = seated_view(require_safe(matches.show_changes))
clock = seated_view(require_safe(show_clock))
entry = seated_view(entries.take_entry)
preview = seated_view(require_POST(entries.show_preview))


@holder_view
@require_POST
def attest(request: HttpRequest, player: Player, token: str, match_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.of(player.tournament), pk=match_id, seats__player=player)
    form = AttestationForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Part of the form was lost on the way. Check it, and save it again."))
    answer = form.cleaned_data
    attesting.attest(match, player, author(player), answer["version"], agrees=answer["answer"] == "agree")
    return back_home(request, token)
