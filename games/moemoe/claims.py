"""From the yaku that a referee names to the smallest pile that makes them.

Scoring that pile, and not the names, is what adds implied yaku: sword and ears are six fantasy cards.
"""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from games.errors import Illegal
from games.moemoe.cards import FAMILIES, MOE_FAMILY, Attribute, Attributes, Limits, Pile, Supply, count
from games.moemoe.rules import GlassesRule
from games.moemoe.yaku import YAKU, Yaku, score

# Each yaku named, with the cards held of its family, or None for the fewest that make it.
Claims = Mapping[str, int | None]

MOE_PILES = {
    "three_moe": {Attribute.MOE: 3},
    "rainy_four_moe": {Attribute.MOE: 3, Attribute.RAIN: 1},
    "four_moe": {Attribute.MOE: 4},
    "five_moe": {Attribute.MOE: 4, Attribute.RAIN: 1},
}


def pile_for(claims: Claims, limits: Limits) -> Pile:
    return Counter(_smallest_pile(tuple(claims.items()), limits))


# A hand is read again whenever its sheet is added up.
@lru_cache(maxsize=1024)
def _smallest_pile(claimed: tuple[tuple[str, int | None], ...], limits: Limits) -> Pile:
    if not (claims := dict(claimed)):
        raise Illegal("no_yaku")
    pile: Counter[Attribute] = Counter()
    for family in FAMILIES:
        if named := [YAKU[key] for key in claims if YAKU[key].family == family]:
            pile.update(_moe_cards(named) if family == MOE_FAMILY else _family_cards(named, claims, limits))
    limits.check(pile)
    return pile


def most_cards(yaku: Yaku, limits: Limits) -> int:
    """The most cards that can count towards a yaku."""
    if not yaku.per_extra_card:
        return yaku.needs
    return limits.spare + sum(
        min(supply.cards, _short_of_a_yaku(supply)) if _would_replace(supply, yaku) else supply.cards
        for supply in _supplies(yaku.family, limits)
    )


def most_points(limits: Limits, glasses_rule: GlassesRule) -> int:
    """A ceiling for any one hand: every known card, and a point for each spare one."""
    ceiling = score(limits.fullest_pile()).points + limits.spare
    return ceiling * 2 if glasses_rule.doubling_yaku else ceiling


def _moe_cards(named: list[Yaku]) -> Pile:
    if len(named) > 1:
        raise Illegal("two_moe_yaku", yaku=tuple(yaku.key for yaku in named))
    return MOE_PILES[named[0].key]


def _family_cards(named: list[Yaku], claims: Claims, limits: Limits) -> Pile:
    pile = Counter({yaku.core[0]: yaku.needs for yaku in named if yaku.core})
    fewest = max(pile.total(), *(yaku.needs for yaku in named))
    counted = {cards: yaku for yaku in named if yaku.per_extra_card and (cards := claims[yaku.key]) is not None}
    if len(counted) > 1:
        raise Illegal("counts_differ", yaku=tuple(yaku.key for yaku in counted.values()))
    cards, yaku = counted.popitem() if counted else (fewest, named[0])
    if cards < fewest:
        raise Illegal("too_few_for_yaku", yaku=(yaku.key,), held=cards, least=fewest)
    _fill(pile, yaku.family, cards, limits)
    if pile.total() < cards:
        raise Illegal("too_many_for_yaku", yaku=(yaku.key,), held=cards, most=pile.total())
    return pile


def _fill(pile: Counter[Attribute], family: Attributes, cards: int, limits: Limits) -> None:
    """Top up to `cards` without making a yaku that was not named. Known cards go first, then spare ones."""

    def add(attribute: Attribute, room: int) -> None:
        pile[attribute] += max(0, min(room, cards - pile.total()))

    for supply in _supplies(family, limits):
        held = count(pile, supply.attributes)
        most = supply.cards if held else min(supply.cards, _short_of_a_yaku(supply))
        add(supply.attributes[0], most - held)
    add(family[0], limits.spare)


def _supplies(family: Attributes, limits: Limits) -> list[Supply]:
    return [supply for supply in limits.supplies if supply.attributes[0] in family]


def _short_of_a_yaku(supply: Supply) -> int:
    """How many of these cards make no scoring yaku of their own. `otoko` changes no score, so it may go unnamed."""
    needs = [yaku.needs for yaku in YAKU.values() if supply.attributes[0] in yaku.core and yaku.points]
    return min(needs) - 1 if needs else supply.cards


def _would_replace(supply: Supply, yaku: Yaku) -> bool:
    return any(supply.attributes[0] in other.core and yaku.key in other.replaces for other in YAKU.values())
