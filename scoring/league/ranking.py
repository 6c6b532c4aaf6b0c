from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from scoring.league.chain import Chain
from scoring.league.measures import measure
from scoring.league.meeting import K, Meeting
from scoring.league.numbers import Exact, ratio
from scoring.league.record import Record, records_of
from scoring.league.scheme import Scheme
from scoring.league.table import Row, Table


def rank(
    players: Iterable[K],
    meetings: Iterable[Meeting[K]],
    scheme: Scheme,
    *,
    adjustments: Mapping[K, Exact] = {},
    lots: Sequence[Sequence[K]] = (),
    sat_out: Mapping[K, int] = {},
) -> Table[K]:
    """The table of one group. Someone who played but is not among `players` counts as an opponent and gets no row.

    `adjustments` are bonus and penalty points. A lot is a recorded order: the first one that names everyone in a tie
    breaks it, once the chain has failed to. `sat_out` is how many rounds each missed at their own request.
    """
    players = list(players)
    records = records_of(players, meetings, scheme, sat_out)
    points = {player: record.points + adjustments.get(player, 0) for player, record in records.items()}
    names = (*scheme.numeric_tiebreaks, *scheme.tallies)
    values = {
        player: {name: measure(name, player, records[player], points, records) for name in names} for player in players
    }
    chain = Chain(scheme, {player: points[player] for player in players}, values, lots, records)
    return _table(chain, lambda player, place: _row(player, place, records[player], points[player], values[player]))


def rank_across(rows: Sequence[Row[K]], scheme: Scheme, *, lots: Sequence[Sequence[K]] = ()) -> Table[K]:
    """Ranks rows from different groups, such as the runners-up. Groups differ in size, so averages are compared."""
    points = {row.player: _a_match(row.points, row) for row in rows}
    values = {row.player: {name: _comparable(name, row) for name in scheme.numeric_tiebreaks} for row in rows}
    by_player = {row.player: row for row in rows}
    return _table(Chain(scheme, points, values, lots), lambda player, place: replace(by_player[player], rank=place))


def _comparable(name: str, row: Row[K]) -> Exact:
    is_a_mean_already = name == "opponents_match_win"
    return row.values[name] if is_a_mean_already else _a_match(row.values[name], row)


def _a_match(total: Exact, row: Row[K]) -> Exact:
    return ratio(total, max(row.played + row.sat_out, 1))


def _row(player: K, place: int, record: Record[K], points: Exact, values: Mapping[str, Exact]) -> Row[K]:
    return Row(
        player=player,
        rank=place,
        played=record.played,
        won=record.won,
        drawn=record.drawn,
        lost=record.lost,
        scored=record.scored,
        conceded=record.conceded,
        difference=record.difference,
        points=points,
        adjustment=points - record.points,
        values=values,
        sat_out=record.sat_out,
    )


def _table(chain: Chain[K], row_of: Callable[[K, int], Row[K]]) -> Table[K]:
    order = chain.order()
    ranked: list[Row[K]] = []
    for tied in order:
        shared_rank = len(ranked) + 1
        ranked += [row_of(player, shared_rank) for player in tied]
    return Table(tuple(ranked), tuple(chain.separations), tuple(tuple(tied) for tied in order if len(tied) > 1))
