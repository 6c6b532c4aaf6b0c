"""Gathers a results file's rows into matches, whichever layout it has, and checks each match's seats."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.league.meeting import MAX_SEATS
from scoring.spreadsheets.problems import Unreadable
from scoring.spreadsheets.record import Record
from scoring.spreadsheets.result_columns import ROW_A_SEAT
from scoring.spreadsheets.scorelines import Scoring
from scoring.spreadsheets.sheet import Sheet


@dataclass(frozen=True)
class Seat:
    record: Record
    suffix: str = ""  # Of its columns' keys: the 2 of player2.

    def has(self, *columns: str) -> bool:
        return any(not self.record.is_blank(column + self.suffix) for column in columns)

    def has_digits(self, column: str) -> bool:
        return any(map(str.isdigit, self.record.text(column + self.suffix)))

    def number(self, column: str, least: int, most: int) -> int:
        return self.record.whole_number(column + self.suffix, least=least, most=most)


def seats_by_match(sheet: Sheet) -> list[list[Seat]]:
    if sheet.shape is not ROW_A_SEAT:
        return [[Seat(record, "1"), Seat(record, "2")] for record in sheet.records]
    matches: dict[object, list[Seat]] = defaultdict(list)
    for seat in map(Seat, sheet.records):
        matches[_match_key(seat.record) if seat.has("player", "score", "place") else seat.record.row].append(seat)
    return list(matches.values())


def _match_key(record: Record) -> tuple[str, ...]:
    if record.is_blank("match"):
        raise record.error("empty_cell", "match")
    # Table numbers start again in each stage, group and round.
    return record.label("stage"), record.text("group"), record.label("round"), record.label("match")


def players_of(seats: Sequence[Seat]) -> tuple[str, ...]:
    if len(seats) > MAX_SEATS:
        raise Unreadable("too_many_seats", row=seats[MAX_SEATS].record.row, most=MAX_SEATS)
    players: list[str] = []
    for seat in seats:
        player = seat.record.name("player" + seat.suffix)
        if player in players:
            raise Unreadable("plays_themselves", row=seat.record.row, text=player)
        players.append(player)
    return tuple(players)


def scores_of(seats: Sequence[Seat], allow_negative: bool = False) -> tuple[int, ...]:
    for seat in seats:
        if not seat.has("score"):
            raise seat.record.error("score_missing", "score" + seat.suffix)
    least, most = Scoring(allow_negative).bounds
    return tuple(seat.number("score", least, most) for seat in seats)


def places_of(seats: Sequence[Seat]) -> tuple[int, ...] | None:
    if not any(seat.has("place") for seat in seats):
        return None
    places = tuple(seat.number("place", 1, len(seats)) for seat in seats)
    # Equal places with no first say that nobody turned up.
    if 1 not in places and len(set(places)) > 1:
        raise Unreadable("nobody_first", row=seats[0].record.row)
    return places
