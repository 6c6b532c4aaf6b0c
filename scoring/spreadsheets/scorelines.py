"""Both scores in one cell, with or without a mark for who won: 21-4, ３－１２, ○21-4, -5:3, ●."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from scoring.spreadsheets.grid import DateCell
from scoring.spreadsheets.limits import MAX_SCORE, MAX_SIGNED_SCORE
from scoring.spreadsheets.record import DATE, Record

_WIN, _DRAW, _LOSS = (1, 2), (1, 1), (2, 1)
_WALKOVERS = {"不戦勝": _WIN, "□": _WIN, "不戦敗": _LOSS, "■": _LOSS}
# Not ▲, which is also a minus sign.
_MARKS = {
    **dict.fromkeys(("○", "〇", "◯", "⚪", "勝ち", "勝", "w"), _WIN),
    **dict.fromkeys(("△", "引き分け", "引分", "分", "d"), _DRAW),
    **dict.fromkeys(("●", "⚫", "×", "✕", "負け", "負", "敗", "l"), _LOSS),
    **_WALKOVERS,
}
_DASHES = str.maketrans("‐‑‒–—―−ー─", "-" * 9, "\ufe0e\ufe0f")
_MARK = rf"\(?({'|'.join(_MARKS)})\)?"
_NUMBER = r"(\([+-]?[0-9]{1,9}\)|[+-]?[0-9]{1,9})"
_SCORELINE = re.compile(rf"'?(?:{_MARK})? ?(?:{_NUMBER}( ?(?:[-:対]|vs?\.?) ?){_NUMBER})? ?(?:{_MARK})?")
_NOT_PLAYED = re.compile(r"[-:*/\\ ']*|vs?\.?|未|未定|未対戦")
_LONGEST = 60


@dataclass(frozen=True)
class Scoring:
    """What the reader must know of the game."""

    allow_negative: bool = False
    low_wins: bool = False

    @property
    def bounds(self) -> tuple[int, int]:
        return (-MAX_SIGNED_SCORE, MAX_SIGNED_SCORE) if self.allow_negative else (0, MAX_SCORE)

    def places(self, scores: tuple[int, ...]) -> tuple[int, ...]:
        best_first = sorted(scores, reverse=not self.low_wins)
        return tuple(best_first.index(score) + 1 for score in scores)


@dataclass(frozen=True)
class Scoreline:
    """From the first player's side. It has scores, places or both."""

    scores: tuple[int, ...] | None
    places: tuple[int, ...] | None
    is_walkover: bool = False

    def turned(self) -> Self:
        """From the other side."""
        return type(self)(self.scores and self.scores[::-1], self.places and self.places[::-1], self.is_walkover)


def has_both_scores(cell: str) -> bool:
    found = _SCORELINE.fullmatch(_tidied(cell))
    return bool(found and found[2])


def is_result(cell: str) -> bool:
    """Scores or a mark. A date counts too, because a spreadsheet makes one of 3-1."""
    text = _tidied(cell)
    found = _SCORELINE.fullmatch(text)
    return bool(found and any(found.groups())) or isinstance(cell, DateCell) or bool(DATE.fullmatch(text))


def is_unplayed(cell: str) -> bool:
    return bool(_NOT_PLAYED.fullmatch(_tidied(cell)))


def read_scoreline(record: Record, key: str, scoring: Scoring) -> Scoreline | None:
    """None for a match that has not been played."""
    text = _tidied(record.text(key))
    if is_unplayed(text):
        return None
    found = _SCORELINE.fullmatch(text)
    if not found or (found[1] and found[5]):
        raise record.error("date" if DATE.fullmatch(text) else "not_a_scoreline", key)
    mark, first, dash, second = found[1] or found[5], found[2], found[3], found[4]
    if scoring.allow_negative and dash == " -" and second[0].isdigit():
        raise record.error("dash_or_minus", key)
    scores = (int(first.strip("()")), int(second.strip("()"))) if first else None
    line = Scoreline(scores, _MARKS.get(mark), mark in _WALKOVERS)
    _check(line, record, key, scoring)
    return line


def _check(line: Scoreline, record: Record, key: str, scoring: Scoring) -> None:
    if line.scores is None:
        return
    least, most = scoring.bounds
    if not least <= min(line.scores) <= max(line.scores) <= most:
        raise record.error("negative" if min(line.scores) < 0 <= least else "out_of_range", key, least=least, most=most)
    # A mark may decide between level scores, but not overrule unequal ones.
    if line.places and not line.is_walkover and scoring.places(line.scores) not in (line.places, _DRAW):
        raise record.error("mark_disagrees", key)


def _tidied(cell: str) -> str:
    # NFKC would read 4² as 42.
    if len(cell := cell.strip()) > _LONGEST or any(each.isdigit() and not each.isdecimal() for each in cell):
        return "?"
    return " ".join(unicodedata.normalize("NFKC", cell).translate(_DASHES).casefold().split())
