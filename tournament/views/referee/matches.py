"""A referee's matches, and one match's sheet."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from scoring.forms import EntryForm
from tournament.display.offline import OfflineDisplay
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, lookups
from tournament.own_page.display.agreement import Agreement
from tournament.own_page.display.tasks import referee_calls
from tournament.services.draws import fix_draw
from tournament.services.forfeits import for_leavers
from tournament.services.writing import Author
from tournament.views.access import Official
from tournament.views.referee.entrance import referee_view

Forms = list[type[EntryForm]]

MATCHES_ON_A_PAGE = 40
_MOST_READS = 3
# A brief answer lists only the latest entries: fewer of a large table, and fewer still if they would not fit.
MOST_BRIEF_ROWS = 12
MOST_BRIEF_BYTES = 15_000


@require_safe
@referee_view
def matches(request: HttpRequest, official: Official) -> HttpResponse:
    context = {"official": official, "calls": [] if official.is_player else referee_calls(official.event)}
    return render(request, "referee/matches.html", context | match_lists(request, official))


def match_lists(request: HttpRequest, official: Official) -> dict[str, Any]:
    matches = official.matches().for_display()
    finished = matches.filter(status=Match.Status.FINISHED).reverse()
    return {
        "event": official.event,
        "to_play": Paginator(matches.to_play(), MATCHES_ON_A_PAGE).get_page(request.GET.get("to_play")),
        "finished": Paginator(finished, MATCHES_ON_A_PAGE).get_page(request.GET.get("finished")),
        "waiting": official.matches().filter(status=Match.Status.WAITING).count(),
    }


@gzip_page
@require_safe
@referee_view
def sheet(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    if not official.event.has_fixed_draw() and official.matches().filter(pk=match_id).exists():
        fix_draw(official.event, Author(official.name))
    return sheet_page(request, official, match_id)


@gzip_page
@require_safe
@referee_view
def changes(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    return show_changes(request, official, match_id)


def show_changes(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    """An open sheet asks every few seconds, and is nearly always told that nothing has changed."""
    follows, status = request.GET.get("follows"), request.GET.get("status")
    found = official.matches().filter(pk=match_id).order_by().values_list("sheet__version", "status")
    if [(str(version), now) for version, now in found] == [(follows, status)]:
        return HttpResponse(status=204)
    shown = open_sheet(official, match_id)
    seen = next((entry.number for entry in shown.entries if str(entry.uuid) == follows), 0)
    return show_sheet(request, official, shown, news=shown.news(shown.entries[seen:]))


def sheet_page(request: HttpRequest, official: Official, match_id: int) -> HttpResponse:
    return show_sheet(request, official, open_sheet(official, match_id))


def show_sheet(request: HttpRequest, official: Official, shown: SheetDisplay, **more: object) -> HttpResponse:
    context = page_context(request, official, shown) | more
    if context["is_scorable"]:
        kinds = [] if shown.state.result else shown.scorer.next_kinds(shown.state)
        context["forms"] = [shown.scorer.forms[kind](None, shown.names, shown.state) for kind in kinds]
        context["first_call"], context["actions"] = _actions(official, shown, kinds)
    if not official.is_organiser and shown.entries:
        context["is_walkover_fixed"] = shown.entries[-1].number in for_leavers(shown.match, shown.reading)
    if shown.match.status == Match.Status.REPORTED:
        context["agreement"] = Agreement.of(shown.match, official.event.opponent_confirms)
    if shown.state.result and not official.own_page:
        context["next_match"] = _next_match(official, shown.match)
    if not context["is_brief"]:
        return render(request, "referee/sheet.html", context)
    rows = MOST_BRIEF_ROWS // (len(shown.names) - 1)
    while True:
        response = render(request, "referee/sheet.html", context | {"has_earlier_rows": shown.keep_latest_rows(rows)})
        if len(response.content) <= MOST_BRIEF_BYTES or not shown.rows:
            return response
        rows = len(shown.rows) // 2


def _actions(
    official: Official, shown: SheetDisplay, in_front: Sequence[str]
) -> tuple[type[EntryForm] | None, list[tuple[str, Forms]]]:
    """The other entries that can be made now: the one needed in a hurry, and the rest under headings."""
    forms = shown.scorer.forms
    topics = {forms[kind].topic for kind in in_front}
    calls, other_ways, rest = _("When time is up"), _("Other ways to enter it"), _("Other entries")
    groups: dict[str, Forms] = {calls: [], other_ways: [], rest: []}
    for form in forms.values():
        if form.kind not in in_front and form.is_offered(shown.state) and official.may_use(form):
            groups[calls if not form.topic else other_ways if form.topic in topics else rest].append(form)
    first_call = groups[calls].pop(0) if groups[calls] and shown.undoable else None
    return first_call, [(heading, offered) for heading, offered in groups.items() if offered]


def open_sheet(official: Official, match_id: int) -> SheetDisplay:
    # Somebody may write between the two reads. A stale form would then look current beside their entry.
    for _attempt in range(_MOST_READS):
        match = lookups.match_in(official.event, match_id)
        if match is None or not official.may_score(match):
            raise Http404
        shown = SheetDisplay(match, lookups.entries_of(match))
        if not shown.entries or shown.entries[-1].uuid == match.sheet.version:
            break
    return shown


def is_from_outbox(request: HttpRequest) -> bool:
    return "X-Outbox" in request.headers


def page_context(request: HttpRequest, official: Official, shown: SheetDisplay) -> dict[str, Any]:
    """The page's script already has what never changes, so it gets a brief answer."""
    return sheet_context(official, shown) | {"is_brief": is_from_outbox(request)}


def sheet_context(official: Official, shown: SheetDisplay) -> dict[str, Any]:
    is_confirmed = official.is_player and shown.match.status == Match.Status.FINISHED
    is_scorable = shown.match.status in Match.SCORABLE and not is_confirmed
    allowed = [form for form in shown.scorer.forms.values() if official.may_use(form)]
    if is_scorable and not shown.state.result:
        lookups.attach_schedule(official.event)
    return {
        "event": official.event,
        "official": official,
        "match": shown.match,
        "shown": shown,
        "is_scorable": is_scorable,
        "offline": OfflineDisplay(shown, allowed) if is_scorable else None,
        "envelope": [("entry_id", uuid4()), ("follows", shown.sheet.version), ("seating", shown.seating)],
        "sheet_url": official.sheet_url(shown.match.pk),
    }


def _next_match(official: Official, after: Match) -> Match | None:
    """In the same group if it has one, since that is where the referee is standing."""
    if (nearby := lookups.next_in_group(after.group_id)) and official.may_score(nearby):
        return nearby
    return official.matches().to_play().filter(status=Match.Status.READY).for_display(with_sources=False).first()
