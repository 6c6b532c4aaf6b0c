"""Pages for anyone.

A page that shows a running score only at times says so in its context, under `running_scores`. That is safe, because
a match cannot begin without a change of status, after which every page is rendered and asked again.
"""

from django.core.paginator import InvalidPage, Paginator
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from tournament.display import tiebreaks
from tournament.display.group_rounds import MATCHES_ON_A_PAGE
from tournament.display.groups import ROWS_ON_A_PAGE, GroupDisplay
from tournament.display.listings import events_by_state
from tournament.display.pages import Page
from tournament.display.panels import BRIEF, FULL, WITH_CROSS_TABLE, group_html, panels_of
from tournament.display.player_ranks import rank_in
from tournament.display.runners_up import comparison
from tournament.display.sheets import SheetDisplay
from tournament.display.statistics import highlights, records_must_wait
from tournament.display.timing import sitting_of
from tournament.models import Group, Match, Seat, Slot, Stage, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.people.models import career_of
from tournament.placings import placings
from tournament.views.caching import public_page

EVENTS_ON_A_PAGE = 24
MOST_GROUPS_WITH_CROSS_TABLES = 16
_IN_PLAY = (Match.Status.PLAYING, Match.Status.REPORTED)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    listed = events_by_state(timezone.now())
    pages = {key: Paginator(events, EVENTS_ON_A_PAGE).get_page(request.GET.get(key)) for key, events in listed.items()}
    return render(request, "home.html", pages)


@public_page
def standings(event: Tournament) -> Page:
    if not event.players.exists():
        return "public/standings.html", {"stages": [], "running_scores": False}
    prefetch_related_objects([event], Prefetch("stages__groups", Group.objects.order_by("number")))
    stages = event.stages.all()
    # A spectator wants the stage that is being played first, and the plan for later ones last.
    reached = [stage for stage in stages if stage.groups.filter(matches__status__in=Match.SCORABLE).exists()]
    ordered = [*reversed(reached), *(stage for stage in stages if stage not in reached)]
    brackets = [stage for stage in reached if stage.shape.is_bracket]
    return "public/standings.html", {
        "stages": [(stage, _groups_of(stage)) for stage in ordered],
        "is_over": all(group.is_settled for group in list(stages)[-1].groups.all()),
        "running_scores": Match.objects.filter(group__stage__in=brackets, status__in=_IN_PLAY).exists(),
    }


def _groups_of(stage: Stage) -> list[str]:
    is_brief = stage.group_count > MOST_GROUPS_WITH_CROSS_TABLES
    panels: list[str] = [*panels_of(stage.groups.all(), BRIEF if is_brief else WITH_CROSS_TABLE)]
    if stage.wildcards and not stage.is_last:
        candidates, notes = comparison(stage)
        context = {"stage": stage, "candidates": candidates, "notes": notes}
        panels.append(render_to_string("public/_runners_up.html", context))
    return panels


@public_page
def group(event: Tournament, stage: int, number: int, page: int = 1) -> Page:
    found = get_object_or_404(get_object_or_404(event.stages, number=stage).groups, number=number)
    if page == 1:
        is_running = found.matches.filter(status__in=_IN_PLAY).exists()
        return "public/group.html", {"group": found, "html": group_html(found, FULL), "running_scores": is_running}
    if not 0 <= (page - 1) * ROWS_ON_A_PAGE < found.slots.exclude(departure=Slot.Departure.ANNULLED).count():
        raise Http404
    html = render_to_string(BRIEF, {"event": event, "shown": GroupDisplay(found, page)})
    return "public/group.html", {"group": found, "html": html, "running_scores": False}


@public_page
def results(event: Tournament) -> Page:
    final = placings(event) if event.is_over() else []
    waits = records_must_wait(event)
    context = {"placings": final, "highlights": [] if waits else highlights(event), "records_wait": waits}
    # Records count hands, so any hand may change them.
    return "public/results.html", context | {"running_scores": not waits}


@public_page
def matches(event: Tournament, page: int = 1) -> Page:
    return "public/matches.html", _page_of(Match.objects.of(event).exclude(status=Match.Status.BYE), page)


@public_page
def round_of_group(event: Tournament, stage: int, number: int, round_number: int, page: int = 1) -> Page:
    """For a round that is too large for its group's page."""
    found = get_object_or_404(get_object_or_404(event.stages, number=stage).groups, number=number)
    listed = Match.objects.current().filter(group=found, round=round_number)
    if not listed.exists():
        raise Http404
    return "public/round.html", {"group": found, "number": round_number, **_page_of(listed, page)}


def _page_of(listed: MatchQuerySet, page: int) -> dict[str, object]:
    try:
        shown = Paginator(listed.for_display(), MATCHES_ON_A_PAGE).page(page)
    except InvalidPage:
        raise Http404 from None
    return {"page": shown, "running_scores": any(each.status in _IN_PLAY for each in shown)}


@public_page
def sheet(event: Tournament, match_id: int) -> Page:
    match = get_object_or_404(Match.objects.of(event).for_display().prefetch_related("sheet__entries"), pk=match_id)
    return "public/sheet.html", {"match": match, "shown": SheetDisplay(match)}


@public_page(running_scores=False)
def players(event: Tournament) -> Page:
    listed = event.players.order_by("number").select_related("identity__person")
    return "public/players.html", {"players": listed, "has_careers": any(career_of(each, event) for each in listed)}


@public_page
def player(event: Tournament, number: int) -> Page:
    found = get_object_or_404(event.players.select_related("identity__person"), number=number)
    seated = Seat.objects.filter(Q(player=found) | Q(played_by=found))
    theirs = list(Match.objects.current().filter(pk__in=seated.values("match")).for_display())
    to_play = [match for match in theirs if match.status in Match.OPEN and not match.sheet.result and found.is_active]
    groups = Group.objects.filter(slots__player=found).select_related("stage__tournament")
    context = {
        "player": found,
        "career": career_of(found, event),
        "next_match": min(to_play, key=_how_soon, default=None),
        "matches": theirs,
        "groups": [(each, rank_in(each, found.pk)) for each in groups.reverse()],
        "running_scores": any(match.status in _IN_PLAY for match in theirs),
    }
    return "public/player.html", context


def _how_soon(match: Match) -> tuple[bool, bool, bool]:
    """A match that is being played, then one called to a table, whatever its round, then one that could start."""
    return match.status != Match.Status.PLAYING, not sitting_of(match).table, match.status != Match.Status.READY


@public_page(running_scores=False)
def rules(event: Tournament) -> Page:
    scorer = event.scorer
    stages = [
        {
            "stage": stage,
            "rules": scorer.rules_form.summary(stage.house_rules),
            "tiebreaks": [(tiebreaks.name_of(key, event), tiebreaks.MEANINGS.get(key, "")) for key in stage.tiebreaks],
        }
        for stage in event.stages.all()
    ]
    return "public/rules.html", {"stages": stages, **scorer.rules_context(event.rules)}
