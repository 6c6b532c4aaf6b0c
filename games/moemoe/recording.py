"""A record made one tap at a time, by someone who watches the hand and so cannot know the stock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from typing import Self

from games.errors import Illegal
from games.moemoe.cards import Card, Cards
from games.moemoe.dealing import DEALT, needs_redeal
from games.moemoe.deck import Deck
from games.moemoe.records import Record
from games.moemoe.table import HAND_SIZE, Call, Lay, Move, Step, Table, captures


class Ask(StrEnum):
    """What the next tap names."""

    FIELD = "field"
    DEALER_HAND = "dealer_hand"
    OTHER_HAND = "other_hand"
    PLAY = "play"
    DRAW = "draw"
    TAKE = "take"
    CALL = "call"
    NOTHING = "nothing"


DEALING = (Ask.FIELD, Ask.DEALER_HAND, Ask.OTHER_HAND)


@dataclass(frozen=True)
class Recording:
    deck: Deck
    # Each is a card's id or a call. They are all that needs keeping.
    taps: tuple[str, ...] = ()
    dealt: Cards = ()
    drawn: Cards = ()
    moves: tuple[Move, ...] = ()
    # Its stock is the cards that nobody has seen, in no true order.
    table: Table | None = None
    # A card that has met two of its category.
    undecided: Card | None = None

    @classmethod
    def replay(cls, deck: Deck, taps: Iterable[str]) -> Self:
        return reduce(cls.after, taps, cls(deck))

    @property
    def asks(self) -> Ask:
        if self.table is None:
            return DEALING[len(self.dealt) // HAND_SIZE]
        if self.table.is_over:
            return Ask.NOTHING
        return Ask.TAKE if self.undecided else Ask(self.table.step)

    @property
    def offers(self) -> Cards:
        """The cards that may be tapped."""
        if self.table is None:
            return self._not_dealt
        if self.undecided:
            return tuple(card for takes in captures(self.undecided, self.table.field) for card in takes)
        return {Ask.PLAY: self.table.hands[self.table.seat], Ask.DRAW: self.table.stock}.get(self.asks, ())

    @property
    def record(self) -> Record:
        """The cards that were never turned over follow the drawn ones, in the deck's order."""
        if self.table is None:
            raise Illegal("hand_unfinished")
        unseen = tuple(card for card in self._not_dealt if card not in self.drawn)
        return Record(self._deal(self.drawn + unseen), self.moves, self.table)

    def deal(self, taps: Sequence[str]) -> Self:
        """The field, or one hand, at once."""
        if self.asks not in DEALING:
            raise Illegal("not_offered")
        if len(taps) != HAND_SIZE:
            raise Illegal("deal_size", cards=len(taps), needs=HAND_SIZE)
        return reduce(type(self).after, taps, self)

    def after(self, tap: str) -> Self:
        tapped = replace(self, taps=(*self.taps, tap))
        if self.table and self.asks is Ask.CALL and tap in tuple(Call):
            return tapped._move(self.table, Call(tap))
        card = next((card for card in self.offers if card.id == tap), None)
        if card is None:
            raise Illegal("not_offered")
        if self.table is None:
            return tapped._add_to_deal(card)
        if self.undecided:
            return tapped._move(self.table, Lay(self.undecided, (card,)))
        return tapped._lay(self.table, card)

    def back(self) -> Self:
        """Without the last tap, or during the deal without the last eight."""
        return self.replay(self.deck, self.taps[: -1 if len(self.taps) > DEALT else -HAND_SIZE])

    @property
    def _not_dealt(self) -> Cards:
        return tuple(card for card in self.deck.cards if card not in self.dealt)

    def _deal(self, stock: Cards) -> Table:
        field, first, second = (self.dealt[start : start + HAND_SIZE] for start in range(0, DEALT, HAND_SIZE))
        return Table((first, second), field, stock)

    def _add_to_deal(self, card: Card) -> Self:
        added = replace(self, dealt=(*self.dealt, card))
        if len(added.dealt) == HAND_SIZE and needs_redeal(added.dealt):
            raise Illegal("needs_redeal")
        return replace(added, table=added._deal(added._not_dealt)) if len(added.dealt) == DEALT else added

    def _lay(self, table: Table, card: Card) -> Self:
        laid = self
        if table.step is Step.DRAW:
            table = table._replace(stock=(card, *(other for other in table.stock if other != card)))
            laid = replace(self, table=table, drawn=(*self.drawn, card))
        takes, *alternatives = captures(card, table.field)
        return replace(laid, undecided=card) if alternatives else laid._move(table, Lay(card, takes))

    def _move(self, table: Table, move: Move) -> Self:
        return replace(self, table=table.after(move), moves=(*self.moves, move), undecided=None)


def taps_of(record: Record) -> Iterator[str]:
    """The taps that make this record."""
    deal = record.deal
    yield from (card.id for card in deal.field + deal.hands[0] + deal.hands[1])
    for before, move, _ in record.steps():
        if isinstance(move, Call):
            yield move.value
        else:
            yield move.card.id
            if len(captures(move.card, before.field)) > 1:
                yield move.takes[0].id
