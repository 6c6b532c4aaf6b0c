"""Tie-breaks in words: their names, what they mean, and what they decided."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from scoring.bidi import isolated
from scoring.league import Exact, Separation, Table, plain_number
from scoring.wording import Words, listed
from tournament.models import Lot, Player, Tournament

NAMES: Words = {
    "difference": _("difference"),
    "scored": _("total score"),
    "wins": _("wins"),
    "place": _("place at the table"),
    "head_to_head": _("head-to-head"),
    "head_to_head_points": _("head-to-head points"),
    "head_to_head_difference": _("head-to-head difference"),
    "head_to_head_scored": _("head-to-head score"),
    "buchholz": _("Buchholz"),
    "buchholz_cut1": _("Buchholz cut 1"),
    "sonneborn_berger": _("Sonneborn-Berger"),
    "opponents_match_win": _("opponents' match-win rate"),
}

MEANINGS: Words = {
    "difference": _("How far one's scores are ahead of the opponents', over all matches."),
    "scored": _("One's own scores added up, over all matches."),
    "wins": _("The number of matches won."),
    "head_to_head": _(
        "Points, then difference, then score, in the matches among those still level. Skipped unless all have met."
    ),
    "buchholz": _("The opponents' points added up."),
    "buchholz_cut1": _("The opponents' points added up, without the lowest."),
    "sonneborn_berger": _("The points of beaten opponents, and half of those drawn with."),
    "opponents_match_win": _(
        "The mean of the opponents' points, each as a percentage of the most they could have had, and at least 33.33."
    ),
}


def name_of(tiebreak: str, event: Tournament) -> str:
    return str(NAMES.get(tiebreak) or event.scorer.terms[tiebreak])


def signed(value: Exact) -> str:
    return f"{plain_number(value):+}" if value else "0"


def explanations(
    table: Table[int], players: Mapping[int, Player], lots: Mapping[Lot, list[int]], event: Tournament
) -> Iterator[str]:
    for separation in table.separations:
        if separation.by == "lot":
            order = [player for player, _place in separation.standing]
            lot = next(lot for lot, named in lots.items() if set(order) <= set(named))
            yield lot_sentence(lot, [players[player] for player in order])
        else:
            yield _sentence(separation, players, name_of(separation.by, event))


def lot_sentence(lot: Lot, order: list[Player]) -> str:
    method = f"{lot} ({isolated(lot.note)})" if lot.note else str(lot)
    names = listed([player.name for player in order])
    return gettext("%(method)s settled the order: %(names)s.") % {"method": method, "names": names}


def _sentence(separation: Separation[int], players: Mapping[int, Player], by: str) -> str:
    shown = signed if separation.by.endswith("difference") else plain_number
    standing = [(str(players[player]), shown(value)) for player, value in separation.standing]
    values: dict[str, object] = {"points": plain_number(separation.points), "by": by}
    if len(standing) == 2:
        (values["first"], values["more"]), (values["second"], values["less"]) = standing
        return (
            gettext("Level on %(points)s points, %(first)s leads %(second)s on %(by)s, %(more)s to %(less)s.") % values
        )
    each = pgettext("a name and its value", "%(name)s %(value)s")
    levels = [
        (" = ".join(name for name, _value in level), value) for value, level in groupby(standing, lambda pair: pair[1])
    ]
    values["order"] = listed([each % {"name": names, "value": value} for names, value in levels])
    return gettext("Level on %(points)s points, ranked on %(by)s: %(order)s.") % values
