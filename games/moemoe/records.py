"""A hand's record: its deal and its moves, to and from JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from games.contract import Data
from games.errors import Illegal, Malformed, RuleError
from games.moemoe.cards import CATEGORY_SIZE, DECK_SIZE, Cards, pile_of
from games.moemoe.dealing import DEALT, check_deal
from games.moemoe.deck import Deck
from games.moemoe.rules import GlassesRule
from games.moemoe.table import HAND_SIZE, Call, Lay, Move, Step, Table
from games.moemoe.yaku import Score, score
from games.reading import mapping, option


@dataclass(frozen=True)
class Record:
    """A hand as far as it has been played. Every move in it is legal."""

    deal: Table
    moves: tuple[Move, ...]
    end: Table

    @classmethod
    def read(cls, data: Data, deck: Deck) -> Self:
        """Replay a record. A fault in a turn is raised with that turn's number among its values."""
        table = deal = _read_deal(data, deck)
        moves: list[Move] = []
        for number, turn in enumerate(_list(data.get("turns"), "turns"), 1):
            try:
                table.require_open()
                for move in _read_turn(mapping(turn, "turns"), deck):
                    table = table.after(move)
                    moves.append(move)
                if table.step is Step.CALL:
                    raise Illegal("call_missing")
            except RuleError as error:
                raise type(error)(error.code, **error.values, turn=number) from None
        return cls(deal, tuple(moves), table)

    def steps(self) -> Iterator[tuple[Table, Move, Table]]:
        """Each move, between the table before it and the table after."""
        before = self.deal
        for move in self.moves:
            after = before.after(move)
            yield before, move, after
            before = after

    def score(self, glasses_rule: GlassesRule) -> Score:
        """What the player who stopped scores. Nobody else scores anything."""
        winner = self.end.winner
        return Score() if winner is None else score(pile_of(self.end.piles[winner]), glasses_rule)

    def as_data(self) -> dict[str, Any]:
        turns: list[dict[str, Any]] = []
        for before, move, _ in self.steps():
            if before.step is Step.PLAY:
                turns.append({})
            if isinstance(move, Call):
                turns[-1]["call"] = move.value
            else:
                turns[-1] |= {before.step.value: move.card.id, f"{before.step}_takes": _ids(move.takes)}
        deal = self.deal
        return {"hands": [*map(_ids, deal.hands)], "field": _ids(deal.field), "stock": _ids(deal.stock), "turns": turns}


def _read_deal(data: Data, deck: Deck) -> Table:
    first, second = (_cards(hand, "hands", deck, HAND_SIZE) for hand in _list(data.get("hands"), "hands", 2))
    field = _cards(data.get("field"), "field", deck, HAND_SIZE)
    table = Table((first, second), field, _cards(data.get("stock"), "stock", deck, DECK_SIZE - DEALT))
    check_deal(table, deck)
    return table


def _read_turn(turn: Data, deck: Deck) -> Iterator[Move]:
    """One move at a time, so that the earliest fault is the one that is named."""
    for step in ("play", "draw"):
        if turn.get(step) is None:
            raise Malformed("missing_key", name=step)
        takes = turn.get(key := f"{step}_takes")
        # No legal capture is this long, and the first cards are enough to say what is wrong with it.
        named = [] if takes is None else _list(takes, key)[:CATEGORY_SIZE]
        yield Lay(deck.card(turn[step]), tuple(map(deck.card, named)))
    if turn.get("call") is not None:
        yield option(turn["call"], "call", Call)


def _cards(values: object, name: str, deck: Deck, count: int) -> Cards:
    return tuple(map(deck.card, _list(values, name, count)))


def _list(values: object, name: str, count: int | None = None) -> list[Any]:
    if isinstance(values, list) and count in (None, len(values)):
        return values
    raise Malformed("not_a_list", name=name) if count is None else Malformed("wrong_length", name=name, count=count)


def _ids(cards: Cards) -> list[str]:
    return [card.id for card in cards]
