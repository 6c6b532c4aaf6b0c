"""A match: who deals, each player's turns as dealer, the totals, and when it is over."""

from dataclasses import dataclass, replace
from typing import Self

from games.contract import Data
from games.errors import Illegal, Malformed
from games.moemoe.bounds import can_score, possible_points
from games.moemoe.deck import STAND_IN, Deck, deck_in
from games.moemoe.entries import HAND_READERS, Outcome, vet_hand
from games.moemoe.rules import DealerTurn, HouseRules
from games.reading import whole, wholes
from games.result import Ending, Result, places_by

MOST_POINTS = 9999


@dataclass(frozen=True)
class Hand:
    number: int
    dealer: int
    outcome: Outcome


@dataclass(frozen=True)
class Match:
    rules: HouseRules
    needs_winner: bool = False
    deck: Deck = STAND_IN
    scores: tuple[int, ...] = (0, 0)
    # Who deals the next hand, once that is known.
    dealer: int | None = None
    # Turns as dealer that each seat has finished.
    turns_done: tuple[int, ...] = (0, 0)
    hands: int = 0
    # The hand before the next one, unless the sheet skipped it.
    latest: Hand | None = None
    last_hand_called: bool = False
    # Set when regular play has ended. A level match that needs a winner goes on from there.
    ending: Ending | None = None

    @property
    def is_level(self) -> bool:
        return self.ending is not None and self.needs_winner and self.scores[0] == self.scores[1]

    @property
    def result(self) -> Result | None:
        if self.ending is None or self.is_level:
            return None
        return Result(places_by(self.scores), self.scores, self.ending)

    @property
    def dealer_turn(self) -> int | None:
        """Which of their turns the dealer is in, from 1."""
        return None if self.dealer is None else self.turns_done[self.dealer] + 1

    @property
    def is_mid_turn(self) -> bool:
        """The dealer's turn is under way, or was when time ran out."""
        return self.result is None or (
            self.ending is Ending.TIME and sum(self.turns_done) < 2 * self.rules.dealer_turns
        )

    @property
    def tallies(self) -> dict[str, tuple[int, ...]]:
        return {}

    def heading(self, kind: str) -> str:
        return f"{'hand' if kind in HAND_READERS else kind}:{self.hands + 1}"

    def vet(self, kind: str, data: Data) -> Data:
        if kind in HAND_READERS:
            return vet_hand(kind, data, self.rules, self.deck, self._known_dealer())
        # A dealer's run has no limit, so scores have one only where the deal passes after every hand.
        if kind in ("totals", "so_far") and self.rules.dealer_turn is DealerTurn.HAND:
            self._vet_scores(kind, data)
        return data

    def record(self, kind: str, data: Data) -> Self:
        self._require_open()
        if kind in HAND_READERS:
            return self.play(HAND_READERS[kind](data, self.rules, self.deck, self._known_dealer()))
        if kind == "so_far":
            return self.pick_up(
                wholes(data.get("scores"), "scores", 2, 0, MOST_POINTS),
                whole(data.get("dealer"), "dealer", 0, 1),
                wholes(data.get("turns_done"), "turns_done", 2, 0, self.rules.dealer_turns),
            )
        if kind == "dealer":
            return self.give_deal(whole(data.get("seat"), "seat", 0, 1))
        if kind == "last_hand":
            return replace(self, last_hand_called=True)
        raise Malformed("unknown_entry", kind=kind)

    def give_deal(self, seat: int) -> Self:
        """Name the first dealer, or record that the deal went to the wrong player."""
        turns_done = self.turns_done
        if self.latest and self.dealer not in (None, seat) and self.rules.dealer_turn is DealerTurn.RUN:
            # A turn is an unbroken run of deals: this either cuts the last dealer's run short or prolongs it.
            last = self.latest.dealer
            turns_done = _plus(turns_done, last, -1 if seat == last else 1)
        return replace(self, dealer=seat, turns_done=turns_done)

    def pick_up(self, scores: tuple[int, ...], dealer: int, turns_done: tuple[int, ...]) -> Self:
        """Go on hand by hand from a point that is known only by its totals."""
        if turns_done[1 - dealer] - turns_done[dealer] not in (0, 1) or turns_done[dealer] == self.rules.dealer_turns:
            raise Illegal("impossible_turns", most=self.rules.dealer_turns)
        return replace(self, scores=scores, dealer=dealer, turns_done=turns_done, latest=None)

    def play(self, outcome: Outcome) -> Self:
        self._require_open()
        dealer = self._known_dealer()
        deals_again = outcome.winner == dealer and self.rules.dealer_turn is DealerTurn.RUN
        turns_done = self.turns_done if deals_again else _plus(self.turns_done, dealer, 1)
        return replace(
            self,
            scores=self.scores if outcome.winner is None else _plus(self.scores, outcome.winner, outcome.points),
            dealer=dealer if deals_again else 1 - dealer,
            turns_done=turns_done,
            hands=self.hands + 1,
            latest=Hand(self.hands + 1, dealer, outcome),
            ending=self.ending or self._ending_after(turns_done),
        )

    def with_totals(self, scores: tuple[int, ...], places: tuple[int, ...] | None) -> Self:
        wholes(scores, "scores", 2, 0, MOST_POINTS)
        ended = replace(self, scores=scores, ending=Ending.PLAYED)
        if places is not None and ended.result and ended.result.places != places:
            raise Illegal("places_contradict_scores")
        return ended

    def stop_now(self) -> Self:
        self._require_open()
        return replace(self, ending=Ending.TIME)

    def _vet_scores(self, kind: str, data: Data) -> None:
        scores = wholes(data.get("scores"), "scores", 2, 0, MOST_POINTS)
        points, turns = possible_points(self.deck.limits, self.rules.glasses_rule), self.rules.dealer_turns
        hands = sum(wholes(data.get("turns_done"), "turns_done", 2, 0, turns)) if kind == "so_far" else 2 * turns
        # A match that needs a winner may have ended level, and gone on until somebody scored.
        may_have_gone_on = kind == "totals" and self.needs_winner and max(scores) - min(scores) in points
        if not (can_score(scores, hands, points) or (may_have_gone_on and can_score([min(scores)] * 2, hands, points))):
            raise Illegal("too_few_hands", hands=hands)

    def _ending_after(self, turns_done: tuple[int, ...]) -> Ending | None:
        if sum(turns_done) >= 2 * self.rules.dealer_turns:
            return Ending.PLAYED
        return Ending.TIME if self.last_hand_called else None

    def _known_dealer(self) -> int:
        if self.dealer is None:
            raise Illegal("dealer_unknown")
        return self.dealer

    def _require_open(self) -> None:
        if self.result:
            raise Illegal("match_over")


def start(rules: Data, seats: int, needs_winner: bool, equipment: Data) -> Match:
    return Match(HouseRules.read(rules), needs_winner, deck_in(equipment))


def _plus(values: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return tuple(value + amount if index == seat else value for index, value in enumerate(values))
