"""Players and results in from a spreadsheet, and every list out to one."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from scoring.spreadsheets import read_results
from scoring.spreadsheets.players import read_players, with_questions
from scoring.spreadsheets.record import composed
from scoring.spreadsheets.result_columns import RESULT_SHAPES
from tournament.exports import CONTENT_TYPES, EXPORTS
from tournament.forms.spellings import SpellingsForm
from tournament.models import Tournament
from tournament.services import import_players, import_results
from tournament.views.access import organiser
from tournament.views.organiser.base import done, organiser_view
from tournament.views.organiser.uploads import Upload

ROWS_SHOWN = 200


@organiser_view
def players(request: HttpRequest, event: Tournament) -> HttpResponse:
    shape = with_questions({question.key: question.label for question in event.questions.all()})
    upload = Upload(
        request, [shape], lambda source, choices: read_players(source, import_players.LENGTHS, choices, shape)
    )
    context: dict[str, Any] = {"event": event, "upload": upload}
    if upload.contents:
        by, listed = organiser(request), upload.contents.players
        with upload.showing_refusal():
            report = import_players.import_players(event, by, listed, preview=not upload.is_confirmed)
            context |= _summary(report.outcomes, list(import_players.Verdict)) | {"report": report}
            if upload.is_confirmed:
                count = context["written"]
                message = ngettext("%d player imported.", "%d players imported.", count) % count
                return done(request, message, "players", event)
    return render(request, "spreadsheets/players.html", context)


@organiser_view
def results(request: HttpRequest, event: Tournament) -> HttpResponse:
    names, game = [composed(name) for name in event.players.values_list("name", flat=True)], event.engine
    read = partial(
        read_results, allow_negative=game.has_negative_scores, low_wins=game.is_low_best(event.rules), players=names
    )
    upload = Upload(request, RESULT_SHAPES, read)
    context: dict[str, Any] = {"event": event, "upload": upload}
    if upload.contents:
        spellings = context["spellings"] = SpellingsForm(upload.choices, upload.contents.matches, names)
        upload.answers = spellings.chosen
        by, matches = organiser(request), spellings.respelt(upload.contents.matches)
        with upload.showing_refusal():
            outcomes = import_results.import_results(event, by, matches, request.POST, preview=not upload.is_confirmed)
            context |= _summary(outcomes, list(import_results.Verdict))
            if upload.is_confirmed and not any(outcome.blocks for outcome in outcomes):
                count = context["written"]
                return done(
                    request, ngettext("%d result imported.", "%d results imported.", count) % count, "desk", event
                )
            context["problems"] = [outcome for outcome in outcomes if outcome.problem]
            context["conflicts"] = [(o, request.POST.get(o.conflict.version)) for o in outcomes if o.conflict]
            if upload.is_confirmed:
                upload.error = _("Nothing was imported. Some rows need another look.")
    return render(request, "spreadsheets/results.html", context)


def _summary(outcomes: Sequence[Any], verdicts: Sequence[Any]) -> dict[str, Any]:
    """`verdicts` are in order of importance, which decides the rows that a long file shows."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    return {
        "counts": [(verdict, counts[verdict]) for verdict in verdicts if counts[verdict]],
        "outcomes": sorted(outcomes, key=lambda outcome: verdicts.index(outcome.verdict))[:ROWS_SHOWN],
        "unshown": max(0, len(outcomes) - ROWS_SHOWN),
        "written": sum(outcome.is_written for outcome in outcomes),
    }


@require_safe
@organiser_view
def download(request: HttpRequest, event: Tournament, key: str, extension: str) -> HttpResponse:
    if key not in EXPORTS or extension not in CONTENT_TYPES:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"{event.slug}-{key}.{extension}")}
    return HttpResponse(EXPORTS[key].file(event, extension), CONTENT_TYPES[extension], headers=headers)
