"""Writing on a match's sheet, and confirming what was written."""

from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from scoring import writing as sheets
from scoring.fold import Kind, Reading
from scoring.forms import scoreline
from scoring.writing import Draft
from tournament.display.sheets import SheetDisplay
from tournament.models import Match, lookups
from tournament.models.prepared import insert_each, update_each
from tournament.own_page.display.agreement import reporting_seat, source_of
from tournament.services import forfeits, progress
from tournament.services.effects import DownstreamChange
from tournament.services.writing import Author, Refused, Write, writing


def record(match: Match, draft: Draft, by: Author) -> None:
    """Add an entry, and carry its consequences forward. Repeating one changes nothing.

    Raises Refused, Stale, a RuleError or DownstreamChange, and then nothing is saved.
    """
    with writing(match.group.stage.tournament, by, "entry") as write:
        _write_entry(write, _fresh_sheet(write, match), draft)


def record_on(shown: SheetDisplay, draft: Draft, by: Author) -> SheetDisplay:
    """As `record`, giving the sheet as it is afterwards. `shown` must have been read no earlier than its event."""
    match = shown.match
    try:
        with writing(match.group.stage.tournament, by, "entry", is_just_read=True) as write:
            return _write_entry(write, shown if write.is_uncontested else _fresh_sheet(write, match), draft)
    except DownstreamChange:
        # The database has taken the write back, but these rows have not.
        match.sheet.refresh_from_db()
        match.refresh_from_db(fields=["status", "awaits_confirmation", "reported_from"])
        raise


def _fresh_sheet(write: Write, match: Match) -> SheetDisplay:
    match = fresh_match(write, match)
    return SheetDisplay(match, lookups.entries_of(match))


def _write_entry(write: Write, shown: SheetDisplay, draft: Draft) -> SheetDisplay:
    write.match = match = shown.match
    sheet, draft = match.sheet, _with_forfeit_score(write, match, draft)
    if any(each.uuid == draft.uuid for each in shown.entries) and sheets.is_repeat(sheet, draft):
        write.is_discarded = True
        return shown
    _check_writable(match, write.by)
    if (write.by.is_referee or write.by.is_player) and forfeits.would_lift(match, shown.reading, draft):
        raise Refused(_("This walkover follows from a withdrawal. Only the organiser can change it."))
    if sheet.result:
        write.watch()
    so_far: Reading | None = shown.reading
    if not sheet.is_begun:
        sheet.equipment, so_far = write.tournament.equipment, None
    was_level, columns = sheet.is_level, sheets.SUMS if sheet.is_begun else (*sheets.SUMS, "equipment")
    entry, reading = sheets.next_entry(shown.entries, sheet, draft, write.by.name, so_far)
    insert_each([entry])
    update_each([sheet], columns)
    _note_who_must_confirm(write, match)
    write.note(kind=entry.kind, players=match, score=scoreline(sheet.scores))
    if entry.replaces and entry.kind not in (Kind.UNDO, Kind.STRIKE):
        write.note(corrects=entry.replaces)
    write.touched.add(match.group_id)
    is_in_play = match.status == Match.Status.PLAYING and sheet.is_begun and not sheet.result
    write.is_mid_match = is_in_play and sheet.is_level == was_level
    if not write.is_mid_match:
        had_counted = match.status == Match.Status.FINISHED
        progress.after_entry(write, match)
        # A group with a match still to play decides nothing, unless it had been settled.
        if had_counted or not (match.status in Match.OPEN or lookups.has_open_match(match.group_id)):
            progress.after_group(write, match.group)
    return SheetDisplay(match, [*shown.entries, entry], reading)


def _note_who_must_confirm(write: Write, match: Match) -> None:
    """Once a sheet needs a second look, only Confirm or an organiser's entry gives it, until it is blank again."""
    by, was = write.by, (match.awaits_confirmation, match.reported_from)
    if not match.sheet.is_begun or not (by.is_player or by.is_referee):
        match.awaits_confirmation, match.reported_from = False, ""
    elif by.is_player or write.tournament.needs_second_person:
        match.awaits_confirmation, match.reported_from = True, source_of(by.phone, is_behind=by.is_behind)
    elif match.reported_from:
        # A withdrawal's walkover had set the reported entries aside, and this may have brought them back.
        match.awaits_confirmation = True
    if (match.awaits_confirmation, match.reported_from) != was:
        match.save(update_fields=["awaits_confirmation", "reported_from"])


def confirm(match: Match, seen: UUID, by: Author) -> None:
    """Let a reported result count. `seen` is the version of the sheet that was checked."""
    with writing(match.group.stage.tournament, by, "result_confirmed") as write:
        write.match = match = fresh_match(write, match)
        if match.sheet.version != seen:
            raise Refused(_("The sheet has changed. Check it again before you confirm it."))
        if match.status != Match.Status.REPORTED:
            write.is_discarded = True
            return
        if by.is_player or (by.is_referee and _is_reporter(match, by)):
            raise Refused(_("Another referee or the organiser must confirm this result, on another phone."))
        write.note(players=_players(match))
        let_count(write, match)


def let_count(write: Write, match: Match) -> None:
    """For a reported result that has had its second look."""
    match.awaits_confirmation, match.reported_from = False, ""
    match.save(update_fields=["reported_from"])
    progress.after_match(write, match)


def _is_reporter(match: Match, by: Author) -> bool:
    if match.reported_from and by.phone and reporting_seat(match) is None:
        return match.reported_from == by.phone
    # An imported sheet knows no phones, and neither does an older one, or a player's own page.
    return by.name.casefold() == match.sheet.entries.get(uuid=match.sheet.version).author.casefold()


def fresh_match(write: Write, match: Match) -> Match:
    if found := lookups.match_in(write.tournament, match.pk):
        return found
    raise Refused(_("This match is no longer in the event. The organiser has changed the pairings."))


def _check_writable(match: Match, by: Author) -> None:
    if match.status not in Match.SCORABLE:
        raise Refused(_("This match cannot be scored now. Its status is “%s”.") % match.get_status_display())
    if by.is_player and match.group.stage.online:
        raise Refused(_("This match is played on the site, which keeps its score."))
    if by.is_player and match.status == Match.Status.FINISHED:
        raise Refused(_("This result has been confirmed. Ask a referee to correct it."))


def _with_forfeit_score(write: Write, match: Match, draft: Draft) -> Draft:
    absent = draft.data.get("absent")
    if draft.kind != Kind.FORFEIT or "scores" in draft.data or not isinstance(absent, list):
        return draft
    return replace(draft, data=draft.data | {"scores": forfeits.scores(write.tournament, match.sheet, absent)})


def _players(match: Match) -> str:
    return " – ".join(match.seats.values_list("player__name", flat=True))


def note_reseating_seen(match: Match, by: Author) -> None:
    """The organiser has checked who is really at the table."""
    with writing(match.group.stage.tournament, by, "reseating_seen", players=match) as write:
        write.match = match
        write.is_discarded = not Match.objects.filter(pk=match.pk).exclude(reseated_from="").update(reseated_from="")
