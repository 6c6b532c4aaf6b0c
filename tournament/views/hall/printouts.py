"""Pages for A4 paper, printed from the browser."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.contract import Data
from tournament.display.certificates import certificates
from tournament.display.groups import displays_of
from tournament.forms.hall import CertificateForm
from tournament.hosting import public_url, reaches_phones
from tournament.hosting.links import scoring_url
from tournament.models import Group, Match, Seat, Tournament
from tournament.models.matches import MatchQuerySet
from tournament.services import draws, referees
from tournament.views.access import organiser
from tournament.views.organiser.base import organiser_view

SHEETS_IN_A_BATCH = 100
PAIRINGS_IN_A_BATCH = 1200


@dataclass(frozen=True)
class PaperSheet:
    rules: Data
    # None leaves the name to be written in.
    seats: Sequence[Seat | None]
    match: Match | None = None


@require_safe
@organiser_view
def index(request: HttpRequest, event: Tournament) -> HttpResponse:
    rounds = Match.objects.of(event).open().order_by().values("group__stage", "round").annotate(first=Min("pk"))
    # One match of each round, to name it.
    firsts = Match.objects.filter(pk__in=[each["first"] for each in rounds]).select_related("group__stage")
    stages = [(stage, [match for match in firsts if match.group.stage_id == stage.pk]) for stage in event.stages.all()]
    return render(request, "hall/index.html", {"event": event, "stages": stages})


@require_safe
@organiser_view
def sheets(request: HttpRequest, event: Tournament, **which: int) -> HttpResponse:
    page = Paginator(_matches(event, **which).open(), SHEETS_IN_A_BATCH).get_page(request.GET.get("batch"))
    papers = [PaperSheet(match.sheet.rules, list(match.seats.all()), match) for match in page]
    _fix_draw(request, event, page)
    return _sheets_page(request, event, papers, page=page)


@require_safe
@organiser_view
def blank_sheet(request: HttpRequest, event: Tournament, stage: int) -> HttpResponse:
    found = get_object_or_404(event.stages, number=stage)
    largest = Match.objects.filter(group__stage=found).aggregate(seats=Max("sheet__seats"))["seats"]
    return _sheets_page(request, event, [PaperSheet(found.house_rules, [None] * (largest or event.engine.seats[-1]))])


def _sheets_page(request: HttpRequest, event: Tournament, papers: list[PaperSheet], **context: Any) -> HttpResponse:
    scorer = event.scorer
    context |= {
        "event": event,
        "papers": [(paper, scorer.rules_form.summary(paper.rules)) for paper in papers],
        # The first that exists.
        "game_parts": [f"games/{event.game}/_print_sheet.html", "hall/_plain_sheet.html"],
    }
    return render(request, "hall/sheets.html", scorer.rules_context(event.rules) | context)


@require_safe
@organiser_view
def pairings(request: HttpRequest, event: Tournament, **which: int) -> HttpResponse:
    matches = _matches(event, **which).filter(status__in=[*Match.OPEN, Match.Status.FINISHED, Match.Status.BYE])
    page = Paginator(matches, PAIRINGS_IN_A_BATCH).get_page(request.GET.get("batch"))
    _fix_draw(request, event, page)
    return render(request, "hall/pairings.html", {"event": event, "page": page})


def _fix_draw(request: HttpRequest, event: Tournament, printed: Sized) -> None:
    """Paper cannot follow a new draw."""
    if len(printed) and not event.has_fixed_draw():
        draws.fix_draw(event, organiser(request))


def _matches(event: Tournament, stage: int | None = None, round_number: int = 0) -> MatchQuerySet:
    matches = Match.objects.of(event).for_display()
    return matches if stage is None else matches.filter(group__stage__number=stage, round=round_number)


@require_safe
@organiser_view
def standings(request: HttpRequest, event: Tournament) -> HttpResponse:
    groups = Group.objects.filter(stage__tournament=event)
    pieces = [piece for shown in displays_of(groups, whole=True) for piece in shown.every_page()]
    return render(request, "hall/standings.html", {"event": event, "pieces": pieces})


@require_safe
@organiser_view
def cards(request: HttpRequest, event: Tournament) -> HttpResponse:
    links = event.referee_links.filter(is_revoked=False, match=None).select_related("group__stage")
    referees.note_shown(links, public_url(request, "/").removesuffix("/"))
    context = {
        "event": event,
        "cards": [(link, scoring_url(request, link.get_absolute_url())) for link in links],
        "public_address": public_url(request, event.get_absolute_url()),
        "reaches_phones": reaches_phones(request),
    }
    return render(request, "hall/cards.html", context)


@require_safe
@organiser_view
def certificate(request: HttpRequest, event: Tournament) -> HttpResponse:
    form = CertificateForm({"place": request.GET.get("place", 1)})
    if "everyone" in request.GET:
        papers = certificates(event, None)
    else:
        papers = certificates(event, form.cleaned_data["place"]) if form.is_valid() else []
    page = Paginator(papers, SHEETS_IN_A_BATCH).get_page(request.GET.get("batch"))
    return render(request, "hall/certificate.html", {"event": event, "form": form, "certificates": page})
