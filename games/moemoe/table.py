"""One hand, card by card. Here seat 0 is always the dealer."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.errors import Illegal
from games.moemoe.cards import Card, Cards
from games.moemoe.yaku import Item, yaku_in

HAND_SIZE = 8
LAST_TURN = 2 * HAND_SIZE

Part = TypeVar("Part")


class Step(StrEnum):
    """What the hand is waiting for, or how it ended."""

    PLAY = "play"
    DRAW = "draw"
    CALL = "call"
    STOPPED = "stopped"
    VOID = "void"


ENDINGS = frozenset({Step.STOPPED, Step.VOID})


class Call(StrEnum):
    STOP = "stop"
    MOEMOE = "moemoe"


class Lay(NamedTuple):
    """A card from the hand or the stock meets the field, and takes these cards."""

    card: Card
    takes: Cards = ()


Move = Lay | Call


class View(NamedTuple):
    """What one seat can see: not the other hand, and of the stock only a card that has been turned over."""

    hand: Cards
    field: Cards
    pile: Cards
    opponent_pile: Cards
    drawn: Card | None
    step: Step
    is_my_turn: bool

    def moves(self) -> list[Move]:
        if not self.is_my_turn:
            return []
        if self.step is Step.CALL:
            return [Call.STOP, Call.MOEMOE]
        cards = (self.drawn,) if self.drawn else self.hand
        return [Lay(card, takes) for card in cards for takes in captures(card, self.field)]


class Table(NamedTuple):
    """A move gives a new table, or raises Illegal. A tuple, because playouts make these by the million."""

    hands: tuple[Cards, Cards]
    field: Cards
    stock: Cards
    piles: tuple[Cards, Cards] = ((), ())
    # As they were when each seat last finished drawing.
    yaku: tuple[tuple[Item, ...], tuple[Item, ...]] = ((), ())
    turn: int = 1
    step: Step = Step.PLAY

    @property
    def seat(self) -> int:
        """Whose turn it is, or was when the hand ended."""
        return (self.turn - 1) % 2

    @property
    def is_over(self) -> bool:
        return self.step in ENDINGS

    @property
    def winner(self) -> int | None:
        return self.seat if self.step is Step.STOPPED else None

    def view(self, seat: int) -> View:
        drawn = self.stock[0] if self.step is Step.DRAW else None
        is_my_turn = seat == self.seat and not self.is_over
        return View(self.hands[seat], self.field, self.piles[seat], self.piles[1 - seat], drawn, self.step, is_my_turn)

    def moves(self) -> list[Move]:
        return self.view(self.seat).moves()

    def after(self, move: Move) -> "Table":
        if isinstance(move, Call):
            return self._call(move)
        if self.step is Step.PLAY:
            return self._play(move)
        if self.step is Step.DRAW:
            return self._draw(move)
        self.require_open()
        raise Illegal("call_missing")

    def require_open(self) -> None:
        if self.is_over:
            raise Illegal("play_after_stop" if self.step is Step.STOPPED else "play_after_end")

    def _play(self, lay: Lay) -> "Table":
        seat = self.seat
        if lay.card not in self.hands[seat]:
            raise Illegal("card_not_held", card=str(lay.card))
        hands = _with(self.hands, seat, _without(self.hands[seat], lay.card))
        field, piles = self._meet_field(lay, seat)
        return Table(hands, field, self.stock, piles, self.yaku, self.turn, Step.DRAW)

    def _draw(self, lay: Lay) -> "Table":
        if lay.card != self.stock[0]:
            raise Illegal("wrong_draw", card=str(lay.card), top=str(self.stock[0]))
        seat = self.seat
        field, piles = self._meet_field(lay, seat)
        # Cards never leave a pile, so any change in its yaku is a new one or a raised one.
        if (yaku := yaku_in(piles[seat])) != self.yaku[seat]:
            return Table(self.hands, field, self.stock[1:], piles, _with(self.yaku, seat, yaku), self.turn, Step.CALL)
        return Table(self.hands, field, self.stock[1:], piles, self.yaku, *self._next_turn())

    def _call(self, call: Call) -> "Table":
        if self.step is not Step.CALL:
            raise Illegal("call_not_due")
        turn, step = (self.turn, Step.STOPPED) if call is Call.STOP else self._next_turn()
        return self._replace(turn=turn, step=step)

    def _next_turn(self) -> tuple[int, Step]:
        return (self.turn, Step.VOID) if self.turn == LAST_TURN else (self.turn + 1, Step.PLAY)

    def _meet_field(self, lay: Lay, seat: int) -> tuple[Cards, tuple[Cards, Cards]]:
        card, takes = lay
        allowed = captures(card, self.field)
        if takes not in allowed and sorted(takes) not in map(sorted, allowed):
            raise _wrong_capture(lay, allowed)
        if not takes:
            return (*self.field, card), self.piles
        field = self.field
        for taken in takes:
            field = _without(field, taken)
        return field, _with(self.piles, seat, (*self.piles[seat], card, *takes))


def captures(card: Card, field: Cards) -> tuple[Cards, ...]:
    """What a card may take: either one of two, or else all that there are of its category."""
    category = card.category
    matching: Cards = ()
    # Faster than a comprehension on so few cards, and this is the busiest line of a playout.
    for other in field:
        if other.category == category:
            matching += (other,)
    return (matching[:1], matching[1:]) if len(matching) == 2 else (matching,)


def _wrong_capture(lay: Lay, allowed: tuple[Cards, ...]) -> Illegal:
    matching = tuple(card for takes in allowed for card in takes)
    for taken in lay.takes:
        if taken not in matching:
            code = "not_on_field" if taken.category == lay.card.category else "other_category"
            return Illegal(code, card=str(lay.card), taken=str(taken))
    if len(set(lay.takes)) < len(lay.takes):
        return Illegal("taken_twice", card=str(lay.card))
    return Illegal("must_take_one" if len(allowed) == 2 else "must_take", card=str(lay.card), cards=matching)


def _without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _with(pair: tuple[Part, Part], seat: int, part: Part) -> tuple[Part, Part]:
    return (pair[0], part) if seat else (part, pair[1])
