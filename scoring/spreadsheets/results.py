"""Matches from a results file."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.spreadsheets.doubts import doubts_about
from scoring.spreadsheets.grid import GUESS, Choices
from scoring.spreadsheets.match import Result
from scoring.spreadsheets.problems import Notice, Unreadable
from scoring.spreadsheets.result_columns import RESULT_SHAPES
from scoring.spreadsheets.seats import Seat, places_of, players_of, scores_of, seats_by_match
from scoring.spreadsheets.sheet import Sheet, read_sheet

# The ending of a match that was played, and no longer counts.
ANNULLED = "annulled"


@dataclass(frozen=True)
class Results:
    sheet: Sheet
    matches: tuple[Result, ...]
    notices: tuple[Notice, ...]  # The sheet's own come first.


def read_results(source: bytes | str, choices: Choices = GUESS, *, allow_negative: bool = False) -> Results:
    sheet = read_sheet(source, RESULT_SHAPES, choices)
    grouped = any(not record.is_blank("group") for record in sheet.records)
    matches, left_out = [], []
    for seats in seats_by_match(sheet):
        taken = [seat for seat in seats if seat.has("player", "score", "place")]
        if seats[0].record.label("ending").casefold() in (ANNULLED, "無効"):
            left_out.append(Notice("annulled", {"row": seats[0].record.row}))
        elif len(taken) > 1 or _is_played(taken):
            matches.append(_result(taken, grouped, allow_negative))
        else:
            left_out.append(Notice("not_a_match", {"row": seats[0].record.row}))
    if not matches:
        raise Unreadable("no_matches")
    return Results(sheet, tuple(matches), (*sheet.notices, *left_out, *doubts_about(matches)))


def _is_played(seats: Sequence[Seat]) -> bool:
    return any(seat.has("score", "place") for seat in seats)


def _result(seats: Sequence[Seat], grouped: bool, allow_negative: bool) -> Result:
    record = seats[0].record
    players = players_of(seats)
    scores = scores_of(seats, allow_negative) if _is_played(seats) else None
    # A lone player is more often a slip than a bye, so a bye has to claim its place.
    if len(seats) == 1 and record.label("place" + seats[0].suffix) != "1":
        raise Unreadable("no_opponent", row=record.row, text=players[0])
    group = record.name("group") if grouped else ""
    stage, ending = record.label("stage"), record.label("ending")
    return Result(record.row, group, record.label("round"), players, scores, places_of(seats), stage, ending)
