"""The commonest yaku, the biggest hand and the longest run as dealer, from the sheets kept hand by hand."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.moemoe.match import Hand
from scoring.course import Course, Feat, Step
from scoring.fold import Reading
from scoring.games.moemoe.forms import match_in
from scoring.games.moemoe.words import YAKU_NAMES, itemised, sums
from scoring.highlights import Favourites, Highlight, Sheets, record_holders


def highlights(sheets: Sheets) -> list[Highlight]:
    yaku: Counter[str] = Counter()
    wins, runs = [], []
    for names, reading in sheets:
        hands = list(_hands(reading))
        for outcome in (hand.outcome for hand in hands):
            yaku.update(outcome.score.yaku.keys() if outcome.score else ())
            if outcome.winner is not None:
                wins.append((outcome.points, names[outcome.winner], sums(outcome)))
        for dealer, run in groupby(hands, lambda hand: hand.dealer):
            length = len(list(run))
            runs.append((length, names[dealer], ngettext("%d hand", "%d hands", length) % length))
    commonest = [(str(YAKU_NAMES[key]), str(times)) for key, times in yaku.most_common()]
    return [
        *record_holders(_("Biggest hand"), wins),
        *record_holders(_("Longest run as dealer"), runs),
        *([Highlight(_("Commonest yaku"), commonest)] if commonest else []),
    ]


def _winning_yaku(reading: Reading, seat: int) -> Iterator[str]:
    for outcome in (hand.outcome for hand in _hands(reading)):
        if outcome.winner == seat and outcome.score:
            yield from (str(YAKU_NAMES[key]) for key in outcome.score.yaku)


FAVOURITE_YAKU = Favourites(gettext_lazy("Favourite yaku"), _winning_yaku)


def _hands(reading: Reading) -> Iterator[Hand]:
    for line in reading.lines:
        before, after = match_in(line.before), match_in(line.after)
        if after.hands > before.hands and after.latest:
            yield after.latest


def _steps(reading: Reading) -> Iterator[Step]:
    for line in reading.lines:
        before, after = match_in(line.before), match_in(line.after)
        if after.hands > before.hands and after.latest:
            won = after.latest.outcome
            how = partial(itemised, won.score) if won.score else str
            feats = [] if won.winner is None else [Feat(won.winner, won.points, how)]
            yield Step(after.hands, before.scores, after.scores, feats)


COURSE = Course(
    _steps, gettext_lazy("Hand %(number)s"), gettext_lazy("Totals after each hand"), gettext_lazy("Highest hands")
)
