"""What lies face up in a live hand, as JSON. Of the hands and the stock it takes only their sizes."""

from collections.abc import Iterable
from typing import Any

from games.moemoe.cards import Attribute, Card, Pile, count, pile_of
from games.moemoe.deck import Deck
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call, Move, Table
from games.moemoe.yaku import YAKU, Score, score

_ORDER = {attribute: index for index, attribute in enumerate(Attribute)}


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def open_table(record: Record, dealer: int, rule: GlassesRule, deck: Deck) -> dict[str, Any]:
    """By the match's seats."""
    table = record.end
    drawn = table.view(table.seat).drawn
    piles = [table.piles[seat ^ dealer] for seat in (0, 1)]
    counts = [pile_of(pile) for pile in piles]
    face_up = (*table.field, *piles[0], *piles[1], *([drawn] if drawn else []))
    winner = None if table.winner is None else table.winner ^ dealer
    return {
        "dealer": dealer,
        "turn": table.turn,
        "step": table.step.value,
        "seat": table.seat ^ dealer,
        "field": ids(table.field),
        "drawn": drawn.id if drawn else None,
        "stock": len(table.stock),
        "held": [len(table.hands[seat ^ dealer]) for seat in (0, 1)],
        "piles": [ids(sorted(pile, key=lambda card: _ORDER[card.attribute])) for pile in piles],
        "scores": [_itemised(score(pile, rule)) for pile in counts],
        "progress": [_progress(counts[seat], counts[1 - seat], deck) for seat in (0, 1)],
        "log": [_logged(before, move, dealer) for before, move, _after in record.steps()],
        "outcome": {"winner": winner, **_itemised(record.score(rule))} if table.is_over else None,
        "cards": faces(face_up),
    }


def faces(cards: Iterable[Card]) -> dict[str, Any]:
    return {
        card.id: {"category": card.category, "attribute": card.attribute.value, "name": card.name} for card in cards
    }


def _itemised(scored: Score) -> dict[str, Any]:
    items = [{"yaku": item.yaku, "cards": item.cards, "points": item.points} for item in scored.items]
    return {"points": scored.points, "doubled": scored.doubled, "items": items}


def _progress(mine: Pile, theirs: Pile, deck: Deck) -> list[dict[str, Any]]:
    """A yaku stays possible until the other pile holds too many of its cards."""
    return [
        {
            "yaku": yaku.key,
            "has": count(mine, wanted := yaku.core or yaku.family),
            "needs": yaku.needs,
            "points": yaku.points,
            "possible": count(deck.pile, wanted) - count(theirs, wanted) >= yaku.needs,
        }
        for yaku in YAKU.values()
    ]


def _logged(before: Table, move: Move, dealer: int) -> dict[str, Any]:
    made = {"call": move.value} if isinstance(move, Call) else {"card": move.card.id, "takes": ids(move.takes)}
    return {"seat": before.seat ^ dealer, "step": before.step.value, **made}
