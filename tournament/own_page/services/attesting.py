"""A player agrees to the result that another reported, or disputes it."""

from uuid import UUID

from django.utils.translation import gettext as _

from tournament.models import Match, Player
from tournament.own_page.display.agreement import Agreement
from tournament.services import results
from tournament.services.writing import Author, Refused, writing


def attest(match: Match, player: Player, by: Author, seen: UUID, *, agrees: bool) -> None:
    """`seen` is the version of the sheet that they checked. The last agreement makes the result count."""
    with writing(player.tournament, by, "result_agreed" if agrees else "result_disputed", name=player) as write:
        write.match = match = results.fresh_match(write, match)
        write.note(players=match)
        seat = next((each.index for each in match.seats.all() if each.player_id == player.pk), None)
        if match.sheet.version != seen or seat is None:
            raise Refused(_("The sheet has changed. Check it again before you confirm it."))
        if match.status == Match.Status.FINISHED and not agrees:
            raise Refused(_("This result has been confirmed. Ask a referee to correct it."))
        given = match.attestations.filter(seat=seat, version=seen, agrees=agrees)
        if match.status == Match.Status.FINISHED or given.exists():
            write.is_discarded = True
            return
        _require_a_say(match, seat, write.tournament.opponent_confirms)
        match.attestations.update_or_create(seat=seat, defaults={"version": seen, "agrees": agrees})
        if not Agreement.of(match, is_allowed=True).awaited:
            results.let_count(write, match)


def _require_a_say(match: Match, seat: int, is_allowed: bool) -> None:
    """One who has agreed may think again while another is still awaited."""
    agreement = Agreement.of(match, is_allowed)
    if seat in agreement.asked:
        return
    if seat == agreement.reporter:
        raise Refused(_("You entered this result, so your opponent must confirm it."))
    raise Refused(_("A referee or the organiser must confirm this result."))
