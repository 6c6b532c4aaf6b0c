"""Matches, their results and their hands."""

from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from ninja.errors import HttpError

from tournament.display.sheets import SheetDisplay
from tournament.models import Match, lookups
from tournament.models.prepared import attach
from tournament.services import results
from tournament.views.api.access import author, caller, own_event, readable_event
from tournament.views.api.bodies import Correction
from tournament.views.api.drafts import NewEntry, Result, Undo
from tournament.views.api.errors import by_the_rules_of
from tournament.views.api.reading import public_read
from tournament.views.api.sheets import ListedMatch, ScoreSheet, listed, matches_of, score_sheet, sheet_of

router = Router(tags=["Matches"])
MATCH = "/{slug:slug}/matches/{int:match_id}"


class Confirmation(Correction):
    version: UUID


@router.get("/{slug:slug}/matches", auth=None, response=list[ListedMatch], summary="List the matches, in order of play")
@public_read(running_scores=True)
def list_matches(request: HttpRequest, slug: str) -> list[ListedMatch]:
    return listed(matches_of(readable_event(request, slug)))


@router.get(MATCH, auth=None, response=ScoreSheet, summary="Read a match, hand by hand")
@public_read(running_scores=True)
def read_match(request: HttpRequest, slug: str, match_id: int) -> ScoreSheet:
    if match := matches_of(readable_event(request, slug)).for_display().filter(pk=match_id).first():
        return sheet_of(SheetDisplay(match))
    raise _no_such_match()


@router.put(f"{MATCH}/result", response=ScoreSheet, summary="Enter or correct a result")
def put_result(request: HttpRequest, slug: str, match_id: int, body: Result) -> ScoreSheet:
    """409 if somebody else wrote first, or if `downstream` or `replace_hands` is needed. 422 if the rules refuse it."""
    return _record(request, slug, match_id, body)


@router.post(f"{MATCH}/entries", response=ScoreSheet, summary="Add or correct a hand, or any other entry")
def add_entry(request: HttpRequest, slug: str, match_id: int, body: NewEntry) -> ScoreSheet:
    """For example `{"kind": "hand", "data": {"winner": 0, "yaku": {"glasses": 6}}}`, after a `dealer` entry."""
    return _record(request, slug, match_id, body)


@router.post(f"{MATCH}/undo", response=ScoreSheet, summary="Undo the latest entry")
def undo(request: HttpRequest, slug: str, match_id: int, body: Undo) -> ScoreSheet:
    return _record(request, slug, match_id, body)


@router.post(f"{MATCH}/confirm", response=ScoreSheet, summary="Confirm a result that a player or a referee reported")
def confirm(request: HttpRequest, slug: str, match_id: int, body: Confirmation) -> ScoreSheet:
    results.confirm(_own_match(request, slug, match_id), body.version, author(request, body.downstream))
    return score_sheet(match_id)


def _record(request: HttpRequest, slug: str, match_id: int, body: Result | NewEntry | Undo) -> ScoreSheet:
    match = _own_match(request, slug, match_id)
    shown = SheetDisplay(match, lookups.entries_of(match))
    # A request is checked against the sheet more than once. The write would leave this copy out of date.
    attach(match.sheet, "entries", shown.entries)
    with by_the_rules_of(match.sheet.game):
        draft = body.draft(match)
        match.sheet.refresh_from_db(fields=["entries"])
        return sheet_of(results.record_on(shown, draft, author(request, body.downstream)))


def _own_match(request: HttpRequest, slug: str, match_id: int) -> Match:
    """One query finds the match and checks the right to it. Only a refusal takes more, to say which was wrong."""
    organiser = caller(request)
    if organiser and (match := lookups.organised_match(slug, organiser.pk, match_id)):
        return match
    own_event(request, slug)
    raise _no_such_match()


def _no_such_match() -> HttpError:
    return HttpError(404, _("This event has no match with that id."))
