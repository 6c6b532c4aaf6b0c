"""Matches from a results file."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from scoring.spreadsheets.byes import Byes
from scoring.spreadsheets.cross_table import read_cross_tables
from scoring.spreadsheets.doubts import doubts_about
from scoring.spreadsheets.grid import GUESS, Choices
from scoring.spreadsheets.match import Result
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.result_columns import CROSS_TABLE, RESULT_SHAPES, WINNER_FIRST
from scoring.spreadsheets.scorelines import Scoring, is_unplayed, read_scoreline
from scoring.spreadsheets.seats import Seat, places_of, players_of, scores_of, seats_by_match
from scoring.spreadsheets.sheet import Sheet, read_sheet

# The ending of a match that was played, and no longer counts.
ANNULLED = "annulled"


@dataclass(frozen=True)
class Results:
    sheet: Sheet
    matches: tuple[Result, ...]
    notices: tuple[Notice, ...]  # The sheet's own come first.


def read_results(
    source: bytes | str,
    choices: Choices = GUESS,
    *,
    allow_negative: bool = False,
    low_wins: bool = False,
    players: Collection[str] = (),
) -> Results:
    """`low_wins` checks a winner that the file names or marks. Known `players` are never taken for a bye."""
    sheet = read_sheet(source, RESULT_SHAPES, choices)
    scoring, byes = Scoring(allow_negative, low_wins), Byes(players, low_wins)
    read = read_cross_tables if sheet.shape is CROSS_TABLE else _read_list
    found = list(byes.taken_out(list(read(sheet, scoring, byes))))
    if sheet.shape in WINNER_FIRST:
        found = [checked for each in found for checked in _with_named_winner(each, scoring)]
    matches = tuple(each for each in found if isinstance(each, Result))
    if not matches:
        raise Unreadable("no_matches")
    remarks = {repr(each): each for each in found if isinstance(each, Notice)}.values()
    return Results(sheet, matches, (*sheet.notices, *remarks, *doubts_about(matches)))


def _read_list(sheet: Sheet, scoring: Scoring, byes: Byes) -> Iterator[Result | Notice]:
    grouped = any(not record.is_blank("group") for record in sheet.records)
    for seats in seats_by_match(sheet):
        record = seats[0].record
        taken = [seat for seat in seats if seat.has("player", "score", "place")]
        if record.label("ending").casefold() in (ANNULLED, "無効"):
            yield Notice("annulled", {"row": record.row})
        elif not is_unplayed(record.cells.get("scores", "")):
            yield from _with_scores_in_one_cell(seats, grouped, scoring, byes)
        elif len(taken) > 1 or _is_played(taken):
            yield _result(taken, grouped, scoring, byes)
        else:
            yield Notice("not_a_match", {"row": record.row})


def _is_played(seats: Sequence[Seat]) -> bool:
    return any(seat.has("score", "place") for seat in seats)


def _result(seats: Sequence[Seat], grouped: bool, scoring: Scoring, byes: Byes) -> Result:
    record = seats[0].record
    players = players_of(seats)
    if len(seats) > 1 and any(map(byes.is_bye, players)):
        return _beside_a_bye(seats, _match_in(record, players, grouped), scoring, byes)
    scores = scores_of(seats, scoring.allow_negative) if _is_played(seats) else None
    # A lone player is more often a slip than a bye, so a bye has to claim its place.
    if len(seats) == 1 and record.label("place" + seats[0].suffix) != "1":
        raise Unreadable("no_opponent", row=record.row, text=players[0])
    return _match_in(record, players, grouped, scores, places_of(seats))


def _beside_a_bye(seats: Sequence[Seat], match: Result, scoring: Scoring, byes: Byes) -> Result:
    """Nobody needs a score for a bye, so such a cell may be blank or hold a dash."""
    people = [seat for seat, name in zip(seats, match.players, strict=True) if not byes.is_bye(name)]
    if len(people) > 1 and _is_played(people):
        scores_of(people, scoring.allow_negative)
    if not any(seat.has_digits("score") for seat in seats):
        return match
    scores = tuple(seat.number("score", *scoring.bounds) if seat.has_digits("score") else 0 for seat in seats)
    if not all(seat.has("place") for seat in people):
        return replace(match, scores=scores)
    places = tuple(seat.number("place", 1, len(seats)) if seat.has_digits("place") else len(seats) for seat in seats)
    return replace(match, scores=scores, places=places)


def _with_scores_in_one_cell(
    seats: Sequence[Seat], grouped: bool, scoring: Scoring, byes: Byes
) -> Iterator[Result | Notice]:
    record = seats[0].record
    named = [seat for seat in seats if seat.has("player")]
    if byes.is_bye(word := record.text("scores")) and len(named) == 1:
        yield _match_in(record, (*players_of(named), word), grouped)
        return
    match = _match_in(record, players_of(seats), grouped)
    if any(map(byes.is_bye, match.players)) and not any(map(str.isdigit, word)):
        yield match
        return
    line = read_scoreline(record, "scores", scoring)
    match = match.with_scoreline(line)
    yield replace(match, places=places_of(seats) or match.places)
    if line and line.scores is None and not line.is_walkover:
        yield Notice("marks_only", {})


def _match_in(
    record: Record,
    players: tuple[str, ...],
    grouped: bool,
    scores: tuple[int, ...] | None = None,
    places: tuple[int, ...] | None = None,
) -> Result:
    group = record.name("group") if grouped else ""
    stage, ending = record.label("stage"), record.label("ending")
    return Result(record.row, group, record.label("round"), players, scores, places, stage, ending)


def _with_named_winner(found: Result | Notice, scoring: Scoring) -> Iterator[Result | Notice]:
    if isinstance(found, Notice) or len(found.players) == 1:
        yield found
        return
    values = {"row": found.row, "text": found.players[0]}
    if found.scores is None:
        raise Unreadable("winner_without_scores", **values)
    places = found.places or scoring.places(found.scores)
    if places[0] != 1:
        raise Unreadable("winner_lost", **values)
    yield replace(found, names_winner=True)
    if places[1] == 1:
        yield Notice("level_winner", values)
