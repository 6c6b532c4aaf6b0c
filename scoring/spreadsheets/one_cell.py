"""The layouts that have both scores in one column. Its heading can be anything, so its cells show which it is."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from scoring.spreadsheets.columns import Positions, Shape, plain_headings
from scoring.spreadsheets.grid import Rows, cell_at, rows_below
from scoring.spreadsheets.limits import MAX_HEADINGS
from scoring.spreadsheets.problems import Notice
from scoring.spreadsheets.scorelines import has_both_scores, is_result, is_unplayed

_ROWS_SAMPLED = 30
# These hold 13:30, 12-5 or 1-2, which are not the final score.
_SOMETHING_ELSE = re.compile(
    r".*(date|時刻|日時|日付).*|(start|end)?time(stamp)?|start|kickoff|時間|開始.*|終了.*|月?日|ht|halftime|前半|後半"
    r"|no|id|match(no|id)?|table|board|試合(番号)?|卓(番号)?|番号"
)


class OneCellLayout(Shape):
    def positions(self, rows: Rows, row: int, named: Mapping[str, int]) -> Positions:
        found = super().positions(rows, row, named)
        if "scores" in named:
            return found
        headed = found.pop("scores", [])
        first, second = found.get("player1"), found.get("player2")
        # With the second player first, whose score comes first could only be guessed.
        if not first or not second or first > second:
            return found
        below = list(islice(rows_below(rows, row), _ROWS_SAMPLED))
        sample = [cells for _row, cells in below if cells != rows.get(row)]
        between = range(first[0] + 1, second[0])
        likely = (
            [at for at in headed if any(map(_is_score, _filled(sample, at)))]
            or _by_their_cells(sample, plain_headings(rows.get(row, ())), found, between)
            # No match has been played yet.
            or [at for at in headed if at in between and not _filled(sample, at)]
        )
        return found | ({"scores": likely} if likely else {})

    def doubts(self, cells: Sequence[str], guessed: Positions) -> list[Notice]:
        scores = next(column for column in self.columns if column.key == "scores")
        match guessed.get("scores"):
            case [at] if at not in scores.positions_in(plain_headings(cells)):
                return [Notice("scores_taken", {"text": cell_at(cells, at).strip() or f"#{at + 1}"})]
        return []


def _filled(sample: Sequence[Sequence[str]], position: int) -> list[str]:
    return [cell for cells in sample if not is_unplayed(cell := cell_at(cells, position))]


def _is_score(cell: str) -> bool:
    """Not a mark alone: beside one, scores under headings that nobody knows would be lost."""
    return is_result(cell) and any(map(str.isdigit, cell))


def _by_their_cells(
    sample: Sequence[Sequence[str]], plain: Sequence[str], found: Positions, between: range
) -> list[int]:
    taken = {position for positions in found.values() for position in positions}
    width = min(max(map(len, sample), default=0), MAX_HEADINGS)
    free = [at for at in range(width) if at not in taken and not _SOMETHING_ELSE.fullmatch(cell_at(plain, at))]
    columns = {at: cells for at in free if (cells := _filled(sample, at))}
    inside = [at for at, cells in columns.items() if at in between and 2 * sum(map(_is_score, cells)) >= len(cells)]
    # Away from the names, a date or 13:30 is just that.
    return inside or [
        at
        for at, cells in columns.items()
        if 2 * sum(has_both_scores(cell) and not re.search("[:：]", cell) for cell in cells) > len(cells)
    ]
