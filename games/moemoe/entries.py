"""The ways in which a referee can write down one hand."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from games.contract import Data
from games.errors import Illegal
from games.moemoe.cards import DECK_SIZE, MANUAL
from games.moemoe.claims import most_points, pile_for
from games.moemoe.rules import HouseRules
from games.moemoe.yaku import YAKU, Score, score
from games.reading import mapping, only_keys, whole


class Depth(StrEnum):
    """How much of a hand the engine has seen."""

    TOTALS = "totals"
    YAKU = "yaku"


@dataclass(frozen=True)
class Outcome:
    """How a hand ended. Without a winner it was void (流れ)."""

    winner: int | None
    points: int = 0
    score: Score | None = None
    depth: Depth = Depth.YAKU


def by_yaku(data: Data, rules: HouseRules, dealer: int) -> Outcome:
    if data.get("winner") is None:
        return Outcome(None)
    named = mapping(data.get("yaku"), "yaku")
    only_keys(named, "yaku", YAKU)
    claims = {key: None if cards is None else whole(cards, key, 0, DECK_SIZE) for key, cards in named.items()}
    scored = score(pile_for(claims, MANUAL), rules.glasses_rule)
    return Outcome(_winner(data), scored.points, scored)


def by_points(data: Data, rules: HouseRules, dealer: int) -> Outcome:
    points = whole(data.get("points"), "points", 0, 9999)
    if points > (most := most_points(MANUAL, rules.glasses_rule)):
        raise Illegal("too_many_points", points=points, most=most)
    return Outcome(_winner(data), points, depth=Depth.TOTALS)


def _winner(data: Data) -> int:
    return whole(data.get("winner"), "winner", 0, 1)


# By kind of entry.
HAND_READERS: dict[str, Callable[[Data, HouseRules, int], Outcome]] = {"hand": by_yaku, "points": by_points}
