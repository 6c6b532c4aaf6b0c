"""The best row, and the most princesses won in a match."""

from typing import cast

from django.utils.translation import gettext as _

from games.ikki.match import Match
from games.ikki.row import WORST_SCORE
from scoring.highlights import Highlight, Sheets, record_holders


def highlights(sheets: Sheets) -> list[Highlight]:
    rows, hauls = [], []
    for names, reading in sheets:
        for line in reading.lines:
            if deal := cast(Match, line.after.match).latest:
                rows += [(WORST_SCORE - play.score, names[seat], str(play.score)) for seat, play in deal.plays.items()]
        princesses = cast(Match, reading.state.match).princesses
        hauls += [(won, name, f"+{won}") for name, won in zip(names, princesses, strict=True) if won > 0]
    return [*record_holders(_("Lowest row"), rows), *record_holders(_("Most princesses in a match"), hauls)]
