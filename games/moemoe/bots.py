"""Players that need no person, and hands and matches between them."""

from collections.abc import Callable, Sequence
from random import Random

from games.contract import Data
from games.moemoe.cards import FAMILIES, Attribute, Card, Cards
from games.moemoe.dealing import deal, first_dealer
from games.moemoe.deck import STAND_IN, Deck
from games.moemoe.entries import outcome_of
from games.moemoe.match import Match
from games.moemoe.records import Record
from games.moemoe.rules import HouseRules
from games.moemoe.table import Call, Lay, Move, Step, View
from games.moemoe.yaku import YAKU, yaku_in

Bot = Callable[[View, Random], Move]

# A card's share of the best yaku that it can be part of.
WORTH = {
    attribute: max(yaku.points / yaku.needs for yaku in YAKU.values() if attribute in (yaku.core or yaku.family))
    for attribute in Attribute
}
FAMILY = {attribute: family for family in FAMILIES for attribute in family}
# The greedy bot plays on only with this many turns to come, against a pile no larger than this.
TURNS_TO_PLAY_ON = 4
HARMLESS_PILE = 4


def at_random(view: View, random: Random) -> Move:
    return random.choice(view.moves())


def greedy(view: View, random: Random) -> Move:
    """Takes what scores most now, or else what comes nearest to scoring. Stops unless playing on looks safe."""
    if view.step is Step.CALL:
        is_safe = len(view.hand) >= TURNS_TO_PLAY_ON and len(view.opponent_pile) <= HARMLESS_PILE
        return Call.MOEMOE if is_safe else Call.STOP
    lays = [move for move in view.moves() if isinstance(move, Lay)]
    return lays[0] if len(lays) == 1 else max(lays, key=lambda lay: _merit(lay, view))


def _merit(lay: Lay, view: View) -> tuple[int, float]:
    if not lay.takes:
        return -1, -_use(lay.card, view.opponent_pile)
    won = (lay.card, *lay.takes)
    # A point more for each yaku, since even `otoko` wins the hand.
    points = sum(item.points + 1 for item in yaku_in(view.pile + won))
    return points, sum(_use(card, view.pile) for card in won)


def _use(card: Card, pile: Cards) -> float:
    """A card is worth more to a pile that has more of its family."""
    family = FAMILY[card.attribute]
    return WORTH[card.attribute] + sum([other.attribute in family for other in pile]) / 2


def play_hand(bots: Sequence[Bot], random: Random, deck: Deck = STAND_IN) -> Record:
    """The first bot deals. `.end.winner` is the one that stopped, if either did."""
    table = start = deal(deck, random)
    moves = []
    while not table.is_over:
        seat = table.seat
        moves.append(move := bots[seat](table.view(seat), random))
        table = table.after(move)
    return Record(start, tuple(moves), table)


def play_next_hand(match: Match, bots: Sequence[Bot], random: Random) -> Match:
    """The match one hand later, which is its `latest`. There is a bot for each of its seats."""
    dealer = first_dealer(match.deck, random) if match.dealer is None else match.dealer
    record = play_hand((bots[dealer], bots[1 - dealer]), random, match.deck)
    return match.give_deal(dealer).play(outcome_of(record, match.rules, dealer))


def play_match(rules: HouseRules, bots: Sequence[Bot], random: Random, needs_winner: bool = False) -> Match:
    match = Match(rules, needs_winner)
    while match.result is None:
        match = play_next_hand(match, bots, random)
    return match


def random_entry(match: Match, random: Random) -> tuple[str, Data]:
    if match.dealer is None:
        return "dealer", {"seat": first_dealer(match.deck, random)}
    return "record", {"dealer": match.dealer, **play_hand((at_random, at_random), random, match.deck).as_data()}
