"""Verdicts on records, as `validate` reads them."""

from typing import Any

from games.contract import Data
from games.errors import Illegal
from games.moemoe.cards import MANUAL, Attribute, Pile
from games.moemoe.rules import GlassesRule
from games.moemoe.yaku import score
from games.reading import mapping, option, whole


def validate(record: Data, equipment: Data) -> dict[str, Any]:
    pile = read_pile(record.get("pile"))
    MANUAL.check(pile)
    scored = score(pile, option(record.get("glasses_rule", "off"), "glasses_rule", GlassesRule))
    if "points" in record and whole(record["points"], "points", 0, 9999) != scored.points:
        raise Illegal("wrong_points", claimed=record["points"], points=scored.points)
    return {"points": scored.points, "yaku": scored.yaku}


def read_pile(counts: object) -> Pile:
    return {option(key, "pile", Attribute): whole(cards, key, 0, 99) for key, cards in mapping(counts, "pile").items()}
