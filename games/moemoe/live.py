"""A hand that the site deals and plays out. Its seats are the match's, whereas a `Table`'s seat 0 is the dealer."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from games.contract import Data, LiveGame
from games.moemoe.bots import greedy
from games.moemoe.cards import Attribute, Card, Cards
from games.moemoe.dealing import deal_from, first_dealer, needs_redeal
from games.moemoe.deck import Deck, deck_in
from games.moemoe.match import Match
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.sights import faces, ids, open_table
from games.moemoe.table import Call, Lay, Move, Step, View
from games.seeds import new_seed


@dataclass(frozen=True)
class LiveHand:
    seed: str
    number: int
    dealer: int
    glasses_rule: GlassesRule
    deck: Deck
    record: Record

    @classmethod
    def deal(cls, match: Match, random: Random) -> Self:
        assert match.dealer is not None
        while True:
            table = deal_from(seed := new_seed(random), match.deck)
            if not needs_redeal(table.field):
                record = Record(table, (), table)
                return cls(seed, match.hands + 1, match.dealer, match.rules.glasses_rule, match.deck, record)

    @classmethod
    def read(cls, data: Data) -> Self:
        deck = deck_in(data)
        moves = tuple(_read_move(move, deck) for move in data["moves"])
        table = deal = deal_from(data["seed"], deck)
        for move in moves:
            table = table.after(move)
        rule = GlassesRule(data["glasses_rule"])
        return cls(data["seed"], data["number"], data["dealer"], rule, deck, Record(deal, moves, table))

    def as_data(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "number": self.number,
            "dealer": self.dealer,
            "glasses_rule": self.glasses_rule.value,
            "deck": None if self.deck.is_stand_in else self.deck.as_rows(),
            "moves": [
                move.value if isinstance(move, Call) else ids((move.card, *move.takes)) for move in self.record.moves
            ],
        }

    @property
    def is_over(self) -> bool:
        return self.record.end.is_over

    def moves(self, seat: int) -> list[Data]:
        seen = self._seen_by(seat)
        return [_offer(move, seen.step) for move in seen.moves()]

    def play(self, seat: int, move: Data) -> Self:
        """A drawn card that leaves no choice is laid at once."""
        hand = self._after(self._seen_by(seat).moves()[self.moves(seat).index(move)])
        table = hand.record.end
        return hand._after(draws[0]) if table.step is Step.DRAW and len(draws := table.moves()) == 1 else hand

    def hand(self, seat: int) -> list[str]:
        return ids(self._seen_by(seat).hand)

    def view(self, seat: int | None) -> dict[str, Any]:
        held = () if seat is None else self._seen_by(seat).hand
        return {**self._open_table, "number": self.number, "cards": self._open_table["cards"] | faces(held)}

    @cached_property
    def _open_table(self) -> dict[str, Any]:
        return open_table(self.record, self.dealer, self.glasses_rule, self.deck)

    def entry(self) -> tuple[str, dict[str, Any]]:
        return "record", {"dealer": self.dealer, **self.record.as_data(), "seed": self.seed}

    def carried_to(self, match: Match) -> Self | None:
        """Correcting an earlier hand matters to this one only if it changes who deals, or with which cards."""
        if (match.dealer, match.deck) != (self.dealer, self.deck):
            return None
        return replace(self, number=match.hands + 1, glasses_rule=match.rules.glasses_rule)

    def _seen_by(self, seat: int) -> View:
        return self.record.end.view(seat ^ self.dealer)

    def _after(self, move: Move) -> Self:
        record = self.record
        return replace(self, record=Record(record.deal, (*record.moves, move), record.end.after(move)))


def _read_move(stored: str | list[str], deck: Deck) -> Move:
    return Call(stored) if isinstance(stored, str) else Lay(deck.card(stored[0]), tuple(map(deck.card, stored[1:])))


def _offer(move: Move, step: Step) -> Data:
    return {"call": move.value} if isinstance(move, Call) else {step.value: move.card.id, "takes": ids(move.takes)}


def _opening(match: Match, random: Random) -> tuple[str, dict[str, Any]] | None:
    return ("dealer", {"seat": first_dealer(match.deck, random)}) if match.dealer is None else None


def _standing(match: Match) -> dict[str, Any]:
    return {
        "scores": list(match.scores),
        "hands": match.hands,
        "dealer": match.dealer,
        "turns_done": list(match.turns_done),
        "dealer_turns": match.rules.dealer_turns,
        "is_last_hand": match.last_hand_called,
        "is_level": match.is_level,
        "glasses_rule": match.rules.glasses_rule.value,
    }


def _bot(view: Data, random: Random) -> Data:
    table, seat = view["table"], view["seat"]

    def cards(keys: list[str]) -> Cards:
        shown = table["cards"]
        return tuple(Card(key, shown[key]["category"], Attribute(shown[key]["attribute"])) for key in keys)

    drawn = cards([table["drawn"]])[0] if table["drawn"] else None
    mine, theirs = cards(table["piles"][seat]), cards(table["piles"][1 - seat])
    seen = View(cards(view["hand"]), cards(table["field"]), mine, theirs, drawn, Step(table["step"]), is_my_turn=True)
    return _offer(greedy(seen, random), seen.step)


LIVE = LiveGame(
    opening=_opening,
    deal=LiveHand.deal,
    read=LiveHand.read,
    due=lambda match: (0, 1),
    standing=_standing,
    may_stop=lambda match: not match.is_level,
    bot=_bot,
    has_hands=True,
)
