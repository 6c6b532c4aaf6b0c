"""The sentences under a table that say why it is as it is."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.bidi import isolated
from scoring.league import plain_number
from scoring.wording import listed
from tournament.display import tiebreaks
from tournament.models import Adjustment, Match
from tournament.standings import Standing

# Past this, as in the early rounds of a large Swiss, the table's columns say it better than a sentence.
LARGEST_TIE_EXPLAINED = 12


def group_notes(standing: Standing, on_page: Collection[int] | None) -> Iterator[str]:
    """`on_page` is the players whose rows are shown, or None for a bracket."""
    yield from _lots(standing) if on_page is None else _tiebreaks(standing, on_page)
    yield from map(_adjustment, standing.adjustments)
    yield from _sat_out(standing, on_page or ())
    yield from _departures(standing)
    yield from _kept(standing)
    if any(match.status == Match.Status.CANCELLED for match in standing.matches):
        yield _("Cancelled matches count for nothing.")
    if standing.awaits_acceptance:
        yield _("Players have had unequal numbers of matches. Who goes through waits for the organiser.")
    elif standing.is_uneven:
        yield _("Players have had unequal numbers of matches. The organiser ruled that the table stands.")
    for tie in standing.blocking_ties:
        names = listed([standing.players[pk].name for pk in tie])
        yield _("Nothing separates %s. The organiser will record a play-off or a lot.") % names


def notes_by_player(standing: Standing) -> defaultdict[int, list[str]]:
    """For each player, the bonuses, penalties and tie-breaks that gave them their rank."""
    notes, event = defaultdict(list), standing.stage.tournament
    for each in standing.adjustments:
        notes[each.player_id].append(_adjustment(each))
    for separation in standing.table.separations:
        if len(separation.standing) <= LARGEST_TIE_EXPLAINED:
            table = replace(standing.table, separations=(separation,))
            told = list(tiebreaks.explanations(table, standing.players, standing.lots, event))
        else:
            values = {"count": len(separation.standing), "by": tiebreaks.name_of(separation.by, event)}
            told = [_("%(count)d players are level, and are ranked on %(by)s.") % values]
        for player, _value in separation.standing:
            notes[player] += told
    return notes


def _adjustment(each: Adjustment) -> str:
    values = {"name": each.player, "points": f"{each.points.normalize():+f}", "reason": isolated(each.reason)}
    return _("%(name)s has %(points)s points: %(reason)s") % values


def _lots(standing: Standing) -> Iterator[str]:
    for lot, order in standing.lots.items():
        yield tiebreaks.lot_sentence(lot, [standing.players[pk] for pk in order])


def _tiebreaks(standing: Standing, on_page: Collection[int]) -> Iterator[str]:
    worth_telling = tuple(
        each
        for each in standing.table.separations
        if len(each.standing) <= LARGEST_TIE_EXPLAINED and any(player in on_page for player, _value in each.standing)
    )
    table = replace(standing.table, separations=worth_telling)
    return tiebreaks.explanations(table, standing.players, standing.lots, standing.stage.tournament)


def _sat_out(standing: Standing, on_page: Collection[int]) -> Iterator[str]:
    for pk, number in standing.sat_out:
        if pk in on_page:
            values = {
                "name": standing.players[pk],
                "round": number,
                "points": plain_number(standing.stage.scheme.sit_out),
            }
            yield _("%(name)s asked to sit out round %(round)d. League points for it: %(points)s.") % values


def _departures(standing: Standing) -> Iterator[str]:
    for pk, player in standing.players.items():
        if pk in standing.departed:
            reason = f" ({isolated(player.status_reason)})" if player.status_reason else ""
            values = {"name": player, "status": player.get_status_display() + reason}
            if pk in standing.annulled:
                yield _("%(name)s: %(status)s. Their matches are shown in brackets, and do not count.") % values
            else:
                yield _("%(name)s: %(status)s. The matches they played stand.") % values


def has_kept_players(standing: Standing) -> bool:
    group, records = standing.group.pk, standing.records
    sent_on = [slot for slot in records.onward_slots(group) if slot.source_group_id]
    return group in records.with_kept_seat or any(slot.is_kept for slot in sent_on)


def _kept(standing: Standing) -> Iterator[str]:
    if has_kept_players(standing):
        yield _("A result was corrected after the next match had begun. The organiser kept its players as they were.")
