"""How much one hand can capture and score, and how much a known number of hands can."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from games.errors import Illegal
from games.moemoe.cards import FAMILIES, Attributes, Card, Limits, Pile
from games.moemoe.rules import GlassesRule
from games.moemoe.table import HAND_SIZE
from games.moemoe.yaku import score

# A player lays two cards a turn, and each can take one.
MOST_CAPTURES = 2 * HAND_SIZE
# A card takes three only where the opening field had three of its category, and that field holds 8 cards.
MOST_TRIPLES = HAND_SIZE // 3
LARGEST_PILE = 2 * (MOST_CAPTURES + MOST_TRIPLES)


def check_size(pile: Pile) -> None:
    if (held := sum(pile.values())) > LARGEST_PILE:
        raise Illegal("pile_too_large", held=held, most=LARGEST_PILE)


def check_captures(cards: Collection[Card]) -> None:
    """Cards are taken in pairs of one category, so three of a category cost as many captures as four."""
    held = Counter(card.category for card in cards).values()
    taken_twice = sum(count > 2 for count in held)
    if (captures := len(held) + max(0, taken_twice - MOST_TRIPLES)) > MOST_CAPTURES:
        raise Illegal("too_many_captures", captures=captures, most=MOST_CAPTURES)


def check_points(points: int, limits: Limits, glasses_rule: GlassesRule) -> None:
    possible = possible_points(limits, glasses_rule)
    if points > max(possible):
        raise Illegal("too_many_points", points=points, most=max(possible))
    if points not in possible:
        raise Illegal("no_such_points", points=points)


def can_score(scores: Sequence[int], hands: int, points: Collection[int]) -> bool:
    """Whether so many hands, each worth one of `points` to one player, can add up to these scores."""
    # Bit n is set once the hands so far can add up to n.
    sums, needed = 1, 0
    for _ in range(hands + 1):
        if not (short := sum(not sums >> each & 1 for each in scores)):
            return needed <= hands
        needed += short
        sums = reduce(or_, (sums << each for each in points), sums)
    return False


class _Holding(NamedTuple):
    points: int
    is_doubled: bool
    spare_cards: int


@lru_cache(maxsize=32)
def possible_points(limits: Limits, glasses_rule: GlassesRule) -> frozenset[int]:
    """What a pile within the limits, and no larger than a hand can capture, can be worth."""
    smallest = {_Holding(0, False, 0): 0}
    for family in FAMILIES:
        options = _fewest_cards(_holdings(family, limits, glasses_rule))
        smallest = _fewest_cards(
            (_Holding(a.points + b.points, a.is_doubled or b.is_doubled, a.spare_cards + b.spare_cards), held + more)
            for (a, held), (b, more) in product(smallest.items(), options.items())
            if held + more <= LARGEST_PILE and a.spare_cards + b.spare_cards <= limits.spare
        )
    return frozenset(each.points * (2 if each.is_doubled else 1) for each in smallest)


def _holdings(family: Attributes, limits: Limits, glasses_rule: GlassesRule) -> Iterator[tuple[_Holding, int]]:
    """Every pile of one family, with its size. Spare cards score alike, so they are all of its first attribute."""
    first, *others = (supply for supply in limits.supplies if supply.attributes[0] in family)
    for counts in product(range(limits.most(first) + 1), *(range(supply.cards + 1) for supply in others)):
        pile = {supply.attributes[0]: held for supply, held in zip((first, *others), counts, strict=True)}
        scored = score(pile, glasses_rule)
        yield _Holding(sum(scored.yaku.values()), scored.doubled, max(0, counts[0] - first.cards)), sum(counts)


def _fewest_cards(holdings: Iterator[tuple[_Holding, int]]) -> dict[_Holding, int]:
    fewest: dict[_Holding, int] = {}
    for holding, cards in holdings:
        fewest[holding] = min(cards, fewest.get(holding, cards))
    return fewest
