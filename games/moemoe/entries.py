"""The ways in which a referee can write down one hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from games.contract import Data
from games.errors import Illegal
from games.moemoe.bounds import check_points, check_size
from games.moemoe.cards import DECK_SIZE, Pile
from games.moemoe.claims import Claims, most_points, pile_for
from games.moemoe.deck import Deck
from games.moemoe.piles import read_captured, read_pile
from games.moemoe.records import Record
from games.moemoe.rules import HouseRules
from games.moemoe.yaku import YAKU, Score, score
from games.reading import mapping, only_keys, whole


class Depth(StrEnum):
    """How much of a hand the engine has seen."""

    TOTALS = "totals"
    YAKU = "yaku"
    CARDS = "cards"
    MOVES = "moves"


@dataclass(frozen=True)
class Outcome:
    """How a hand ended. Without a winner it was void (流れ)."""

    winner: int | None
    points: int = 0
    score: Score | None = None
    depth: Depth = Depth.YAKU
    # What the engine saw, at the depths of cards and of moves.
    pile: Pile | None = None
    record: Record | None = None


def by_yaku(data: Data, rules: HouseRules, deck: Deck, dealer: int) -> Outcome:
    if _is_void(data):
        mapping(data.get("yaku", {}), "yaku")
        return Outcome(None, depth=Depth.TOTALS)
    claims = _claims(data)
    scored = score(pile_for(claims, deck.limits), rules.glasses_rule)
    # The pile is only the likeliest one, so its men are not to be announced as `otoko`.
    scored = replace(scored, items=tuple(item for item in scored.items if item.points or item.yaku in claims))
    return Outcome(_winner(data), scored.points, scored)


def by_points(data: Data, rules: HouseRules, deck: Deck, dealer: int) -> Outcome:
    points = whole(data.get("points"), "points", 0, 9999)
    if points > (most := most_points(deck.limits, rules.glasses_rule)):
        raise Illegal("too_many_points", points=points, most=most)
    return Outcome(_winner(data), points, depth=Depth.TOTALS)


def by_pile(data: Data, rules: HouseRules, deck: Deck, dealer: int) -> Outcome:
    pile = read_pile(data.get("pile"), deck)
    scored = score(pile, rules.glasses_rule)
    if not scored.items:
        raise Illegal("pile_has_no_yaku")
    return Outcome(_winner(data), scored.points, scored, Depth.CARDS, pile=pile)


def by_record(data: Data, rules: HouseRules, deck: Deck, dealer: int) -> Outcome:
    """An entry names its own dealer, so that correcting an earlier hand cannot give this one to the other player."""
    return outcome_of(Record.read(data, deck), rules, whole(data.get("dealer", dealer), "dealer", 0, 1))


def outcome_of(record: Record, rules: HouseRules, dealer: int) -> Outcome:
    if not record.end.is_over:
        raise Illegal("hand_unfinished")
    if record.end.winner is None:
        return Outcome(None, depth=Depth.MOVES, record=record)
    scored = record.score(rules.glasses_rule)
    return Outcome((dealer + record.end.winner) % 2, scored.points, scored, Depth.MOVES, record=record)


def vet_hand(kind: str, data: Data, rules: HouseRules, deck: Deck, dealer: int) -> Data:
    """Refuse more than a hand can capture or score, and a record that somebody else dealt."""
    if kind == "hand" and not _is_void(data):
        check_size(pile_for(_claims(data), deck.limits))
    elif kind == "points":
        check_points(whole(data.get("points"), "points", 0, 9999), deck.limits, rules.glasses_rule)
    elif kind == "pile":
        read_captured(data.get("pile"), deck)
    elif HAND_READERS[kind] is by_record:
        if whole(data.get("dealer", dealer), "dealer", 0, 1) != dealer:
            raise Illegal("other_dealer")
        return {**data, "dealer": dealer}
    return data


def _is_void(data: Data) -> bool:
    """Only an explicit null is a void hand: a misspelt key must not pass for one."""
    return "winner" in data and data["winner"] is None


def _claims(data: Data) -> Claims:
    named = mapping(data.get("yaku"), "yaku")
    only_keys(named, "yaku", YAKU)
    return {key: None if cards is None else whole(cards, key, 0, DECK_SIZE) for key, cards in named.items()}


def _winner(data: Data) -> int:
    return whole(data.get("winner"), "winner", 0, 1)


# By kind of entry.
HAND_READERS: dict[str, Callable[[Data, HouseRules, Deck, int], Outcome]] = {
    "hand": by_yaku,
    "points": by_points,
    "pile": by_pile,
    "record": by_record,
    "recorder": by_record,
}
