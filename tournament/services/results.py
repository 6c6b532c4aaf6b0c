"""Writing on a match's sheet, and confirming what was written."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from scoring import writing as sheets
from scoring.fold import Kind
from scoring.forms import scoreline
from scoring.writing import Draft
from tournament.models import Match
from tournament.services import forfeits, progress
from tournament.services.writing import Author, Refused, Write, writing


def record(match: Match, draft: Draft, by: Author) -> None:
    """Add an entry, and carry its consequences forward. Repeating one changes nothing.

    Raises Refused, Stale, a RuleError or DownstreamChange, and then nothing is saved.
    """
    with writing(match.group.stage.tournament, by, "entry") as write:
        write.match = match = fresh_match(write, match)
        draft = _with_forfeit_score(write, match, draft)
        if sheets.is_repeat(match.sheet, draft):
            write.is_discarded = True
            return
        _check_writable(match, by)
        if not match.sheet.is_begun:
            match.sheet.equipment = write.tournament.equipment
        entry = sheets.append(match.sheet, draft, by.name)
        match.awaits_confirmation = by.is_player or (by.is_referee and write.tournament.needs_second_person)
        write.note(kind=entry.kind, players=_players(match), score=scoreline(match.sheet.scores))
        progress.after_match(write, match)


def confirm(match: Match, seen: UUID, by: Author) -> None:
    """Let a reported result count. `seen` is the version of the sheet that was checked."""
    with writing(match.group.stage.tournament, by, "result_confirmed") as write:
        write.match = match = fresh_match(write, match)
        if match.sheet.version != seen:
            raise Refused(_("The sheet has changed. Check it again before you confirm it."))
        if match.status != Match.Status.REPORTED:
            write.is_discarded = True
            return
        reporter = match.sheet.entries.get(uuid=seen).author
        if by.is_player or (by.is_referee and by.name.casefold() == reporter.casefold()):
            raise Refused(_("Another referee or the organiser must confirm this result."))
        match.awaits_confirmation = False
        write.note(players=_players(match))
        progress.after_match(write, match)


def fresh_match(write: Write, match: Match) -> Match:
    found = Match.objects.select_related("sheet", "group__stage").filter(pk=match.pk).first()
    if found is None:
        raise Refused(_("This match is no longer in the event. The organiser has changed the pairings."))
    found.group.stage.tournament = write.tournament
    return found


def _check_writable(match: Match, by: Author) -> None:
    if match.status not in Match.SCORABLE:
        raise Refused(_("This match cannot be scored now. Its status is “%s”.") % match.get_status_display())
    if by.is_player and match.status == Match.Status.FINISHED:
        raise Refused(_("This result has been confirmed. Ask a referee to correct it."))


def _with_forfeit_score(write: Write, match: Match, draft: Draft) -> Draft:
    absent = draft.data.get("absent")
    if draft.kind != Kind.FORFEIT or "scores" in draft.data or not isinstance(absent, list):
        return draft
    return replace(draft, data=draft.data | {"scores": forfeits.scores(write.tournament, match.sheet, absent)})


def _players(match: Match) -> str:
    return " – ".join(match.seats.values_list("player__name", flat=True))
