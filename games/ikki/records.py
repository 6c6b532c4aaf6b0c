"""Verdicts on records, as `validate` reads them."""

from typing import Any

from games.contract import Data
from games.errors import Illegal
from games.ikki.entries import flag, read_run
from games.reading import whole


def validate(record: Data, equipment: Data) -> dict[str, Any]:
    run = read_run(record, flag(record, "hyper"))
    if "points" in record and whole(record["points"], "points", 0, 9999) != run.score:
        raise Illegal("wrong_points", claimed=record["points"], points=run.score)
    return {"points": run.score, "flips": list(run.flips)}
