"""Matches from cross-tables. A cell is the result of its row's player, who comes first, against its column's."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from scoring.spreadsheets.byes import Byes
from scoring.spreadsheets.cross_layout import Cross, Line, find_cross, is_about_totals
from scoring.spreadsheets.grid import Rows, cell_at, cell_name
from scoring.spreadsheets.limits import MAX_NAME_LENGTH, MAX_ROWS
from scoring.spreadsheets.match import Result
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.result_columns import CROSS_TABLE
from scoring.spreadsheets.scorelines import Scoreline, Scoring, has_both_scores, is_result, read_scoreline
from scoring.spreadsheets.sheet import Sheet

_NAMES = CROSS_TABLE.columns[0]
# Each row below a table may head another, and finding out is slow.
_MOST_ROWS_TRIED = 1_000


def read_cross_tables(sheet: Sheet, scoring: Scoring, byes: Byes) -> Iterator[Result | Notice]:
    """Where several stand one below the other, each is a group."""
    rows, choices = sheet.rows, sheet.choices
    first = find_cross(rows, choices.header_row or 0, _NAMES, (choices.columns or {}).get("player"))
    if first is None:
        raise Unreadable("no_cross_table")
    numbers = list(rows)
    tables = list(_from(rows, numbers, first))
    if sum(len(table.lines) * (len(table.lines) - 1) for table in tables) > 2 * MAX_ROWS:
        raise Unreadable("too_many_matches", most=MAX_ROWS)
    starts = [*(bisect(numbers, table.header_row) for table in tables), len(numbers) + 1]
    for table, group, (start, end) in zip(tables, _groups(rows, tables), pairwise(starts), strict=True):
        yield from _stray_rows(rows, table, numbers[start : end - 1])
        yield from _stray_columns(rows, table)
        yield from _matches(rows, table, group, scoring, byes)


def _from(rows: Rows, numbers: Sequence[int], first: Cross) -> Iterator[Cross]:
    table: Cross | None = first
    tries = iter(range(_MOST_ROWS_TRIED))
    while table:
        yield table
        below = range(bisect(numbers, table.lines[-1].row), len(numbers))
        table = next(filter(None, (_table_at(rows, numbers, at) for at, _ in zip(below, tries, strict=False))), None)
    if next(tries, None) is None:
        raise Unreadable("too_many_rows_below", most=_MOST_ROWS_TRIED)


def _table_at(rows: Rows, numbers: Sequence[int], index: int) -> Cross | None:
    """Given only the rows that it could have, so that a long file is not walked again for each of them."""
    row = numbers[index]
    return find_cross({each: rows[each] for each in numbers[index : index + 2 * len(rows[row])]}, row, _NAMES)


def _groups(rows: Rows, tables: Sequence[Cross]) -> list[str]:
    """Named in their corners or by the titles just above them, or else numbered."""
    if len(tables) == 1:
        return [""]
    above = dict(zip(list(rows)[1:], rows.values(), strict=False))
    corners = [cell_at(rows[table.header_row], table.names_at).strip() for table in tables]
    titles = [[cell.strip() for cell in above.get(table.header_row, ()) if cell.strip()] for table in tables]
    for names in (corners, [title[0] if len(title) == 1 else "" for title in titles]):
        if all(map(str.isprintable, names)) and all(names) and len(set(names)) == len(names):
            return [" ".join(name.split())[:MAX_NAME_LENGTH] for name in names]
    return [str(number) for number in range(1, len(tables) + 1)]


def _stray_rows(rows: Rows, table: Cross, below: Sequence[int]) -> Iterator[Notice]:
    """A name that is spelt in two ways must not lose its matches."""
    known = {line.row for line in table.lines}
    for row in below:
        cells = rows[row]
        name = cell_at(cells, table.names_at).strip()
        if row in known or is_about_totals(name) or cells == rows[table.header_row]:
            continue
        inside = [cell_at(cells, line.column) for line in table.lines]
        if any(map(has_both_scores, inside)) or (name and any(map(_is_mark, inside))):
            raise Unreadable("row_without_column", row=row, text=name)
        if any(map(has_both_scores, cells)):
            yield Notice("outside_the_table", {"row": row})


def _stray_columns(rows: Rows, table: Cross) -> Iterator[Notice]:
    header = table.headings
    known = {table.names_at, *(line.column for line in table.lines)}
    for position in range(len(header)):
        if position in known or is_about_totals(header[position]):
            continue
        cells = [cell_at(rows[line.row], position) for line in table.lines]
        if any(map(has_both_scores, cells)) and not all(map(is_result, cells)):
            raise Unreadable("column_without_row", row=table.header_row, text=header[position].strip())
        if any(has_both_scores(cell) or _is_mark(cell) for cell in cells):
            yield Notice("column_not_read", {"row": table.header_row, "text": header[position].strip()})


def _is_mark(cell: str) -> bool:
    return is_result(cell) and not any(map(str.isdigit, cell))


def _matches(rows: Rows, table: Cross, group: str, scoring: Scoring, byes: Byes) -> Iterator[Result | Notice]:
    names = {line: _cell(rows, line.row, table.names_at).name("cell") for line in table.lines}
    _refuse_self_play(rows, names)
    for one, other in combinations(table.lines, 2):
        here, there = _cell(rows, one.row, other.column), _cell(rows, other.row, one.column)
        line = _agreed(here, there, scoring)
        match = Result(one.row, group, "", (names[one], names[other]), None, None).with_scoreline(line)
        if line and line.scores is None and not line.is_walkover:
            yield Notice("marks_only", {})
        if line or not any(map(byes.is_bye, match.players)):
            yield match


def _refuse_self_play(rows: Rows, names: dict[Line, str]) -> None:
    first_rows: dict[str, int] = {}
    for line, name in names.items():
        if first_rows.setdefault(name, line.row) != line.row:
            raise Unreadable("repeated_name", row=line.row, text=name, first_row=first_rows[name])
        if has_both_scores(cell_at(rows[line.row], line.column)):
            raise Unreadable("plays_themselves", row=line.row, text=name)


def _agreed(here: Record, there: Record, scoring: Scoring) -> Scoreline | None:
    """What the two halves say. Either may be blank, or have only the mark."""
    first, second = read_scoreline(here, "cell", scoring), read_scoreline(there, "cell", scoring)
    second = second and second.turned()
    if not first or not second:
        return first or second
    scores = {line.scores for line in (first, second) if line.scores}
    places = {line.places for line in (first, second) if line.places}
    if first.scores is None or second.scores is None:
        places |= {scoring.places(each) for each in scores if len(set(each)) > 1}
    if len(scores) > 1 or len(places) > 1:
        other = {"other": there.headings["cell"], "other_row": there.row, "other_text": there.cells["cell"].strip()}
        raise here.error("halves_disagree", "cell", **other)
    return Scoreline(
        first.scores or second.scores, first.places or second.places, first.is_walkover or second.is_walkover
    )


def _cell(rows: Rows, row: int, position: int) -> Record:
    return Record(row, {"cell": cell_at(rows[row], position)}, {"cell": cell_name(row, position)})
