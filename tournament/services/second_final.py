"""A double elimination's second final. It is one match at the very end, so it can come and go during play."""

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.formats.fixtures import Part
from tournament.models import Match, Seat, Stage
from tournament.services import progress
from tournament.services.writing import Refused, Write


def can_switch(stage: Stage) -> bool:
    finals = Match.objects.current().filter(group__stage=stage, part__in=[Part.GRAND_FINAL, Part.RESET])
    return stage.format == Stage.Kind.DOUBLE_ELIMINATION and not finals.under_way(stage.tournament).exists()


def switch(write: Write, stage: Stage) -> None:
    """Add or remove the match, as the stage's setting now says. The caller settles the groups."""
    if not can_switch(stage):
        raise Refused(_("The grand final is under way, so it is too late to change whether it is played again."))
    matches = Match.objects.current().filter(group__stage=stage)
    if stage.final_reset:
        for final in matches.filter(part=Part.GRAND_FINAL):
            _add_after(write, final)
    else:
        # Deleting a sheet deletes its match.
        Sheet.objects.filter(match__in=matches.filter(part=Part.RESET)).delete()


def _add_after(write: Write, final: Match) -> None:
    group = final.group
    match = Match.objects.create(
        group=group,
        round=final.round + 1,
        number=group.next_match_number(),
        part=Part.RESET.value,
        steps_left=0,
        sheet=Sheet.objects.create(game=final.sheet.game, rules=group.stage.house_rules, seats=2, needs_winner=True),
    )
    Seat.objects.bulk_create(
        Seat(match=match, index=index, source_match=final, takes_loser=bool(index)) for index in range(2)
    )
    # A walkover may have decided the grand final already.
    progress.after_match(write, final, settle=False)
