"""Writing on a match's sheet."""

from django.utils.translation import gettext as _

from scoring import writing as sheets
from scoring.writing import Draft
from tournament.models import Match
from tournament.services import progress
from tournament.services.writing import Author, Refused, Write, writing


def record(match: Match, draft: Draft, by: Author) -> None:
    """Add an entry, and carry its consequences forward. Repeating one changes nothing.

    Raises Refused, Stale, a RuleError or DownstreamChange, and then nothing is saved.
    """
    with writing(match.group.stage.tournament, by, "entry") as write:
        write.match = match = fresh_match(write, match)
        if sheets.is_repeat(match.sheet, draft):
            write.is_discarded = True
            return
        if match.status not in Match.SCORABLE:
            raise Refused(_("This match cannot be scored now. Its status is “%s”.") % match.get_status_display())
        if not match.sheet.is_begun:
            match.sheet.equipment = write.tournament.equipment
        entry = sheets.append(match.sheet, draft, by.name)
        write.note(kind=entry.kind, players=" – ".join(match.seats.values_list("player__name", flat=True)))
        progress.after_match(write, match)


def fresh_match(write: Write, match: Match) -> Match:
    found = Match.objects.select_related("sheet", "group__stage").filter(pk=match.pk).first()
    if found is None:
        raise Refused(_("This match is no longer in the event. The organiser has changed the pairings."))
    found.group.stage.tournament = write.tournament
    return found
