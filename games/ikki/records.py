"""Verdicts on records, as `validate` reads them."""

from typing import Any

from games.contract import Data
from games.errors import Illegal, Malformed
from games.ikki.entries import by_row, flag, read_run
from games.ikki.row import Run, row_from
from games.reading import mapping, whole
from games.seeds import seed_of

MOST_SEATS = 6


def validate(record: Data, equipment: Data) -> dict[str, Any]:
    """One player's row, or with `plays`, a whole table's as a `rows` entry has them."""
    if "plays" in record and "row" not in record:
        return _validate_table(record)
    run = read_run(record, flag(record, "hyper"))
    if (seed := seed_of(record)) is not None:
        seats = [whole(record["seat"], "seat", 0, MOST_SEATS - 1)] if "seat" in record else range(MOST_SEATS)
        if all(run.row != row_from(seed, seat) for seat in seats):
            raise Illegal("wrong_seed")
    if "points" in record and whole(record["points"], "points", 0, 9999) != run.score:
        raise Illegal("wrong_points", claimed=record["points"], points=run.score)
    return {"points": run.score, "flips": list(run.flips)}


def _validate_table(record: Data) -> dict[str, Any]:
    plays, seed = record["plays"], seed_of(record)
    if not isinstance(plays, list) or len(plays) > MOST_SEATS or sum(play is not None for play in plays) < 2:
        raise Malformed("not_a_table", most=MOST_SEATS)
    runs = [None if play is None else _run(mapping(play, "plays")) for play in plays]
    if seed is not None and any(run and run.row != row_from(seed, seat) for seat, run in enumerate(runs)):
        raise Illegal("wrong_seed")
    return {"plays": [run and {"points": run.score, "flips": list(run.flips)} for run in runs]}


def _run(play: Data) -> Run | None:
    return by_row(play, flag(play, "hyper")).run
