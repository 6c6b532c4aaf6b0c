"""The best row, and the most princesses won in a match."""

from collections.abc import Iterator
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.ikki.match import Match, Purpose
from games.ikki.row import WORST_SCORE
from scoring.course import Course, Feat, Step
from scoring.fold import Reading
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


def _steps(reading: Reading) -> Iterator[Step]:
    """Replays and deciding games add nothing to the totals."""
    for line in reading.lines:
        before, after = cast(Match, line.before.match), cast(Match, line.after.match)
        if (deal := after.latest) and deal is not before.latest and deal.purpose is Purpose.GAME:
            feats = [Feat(seat, play.score) for seat, play in deal.plays.items()]
            yield Step(deal.game, before.scores, after.scores, feats)


COURSE = Course(
    _steps,
    gettext_lazy("Game %(number)s"),
    gettext_lazy("Totals after each game. Lower is better."),
    gettext_lazy("Lowest rows"),
)
