"""The fourteen yaku, and what a captured pile scores."""

from dataclasses import dataclass
from functools import cache

from games.moemoe.cards import (
    FAMILIES,
    FANTASY_FAMILY,
    GLASSES_FAMILY,
    MOE_FAMILY,
    PLAIN_FAMILY,
    SISTER_FAMILY,
    STEP_AND_BLOOD,
    Attribute,
    Attributes,
    Cards,
    Pile,
    count,
)
from games.moemoe.rules import GlassesRule


@dataclass(frozen=True)
class Yaku:
    """Made by `needs` cards of its core, or of its family if it has no core."""

    key: str
    family: Attributes
    needs: int
    points: int
    core: Attributes = ()
    per_extra_card: int = 0
    replaces: tuple[str, ...] = ()

    def is_made(self, pile: Pile) -> bool:
        return count(pile, self.core or self.family) >= self.needs

    def cards_in(self, pile: Pile) -> int:
        return count(pile, self.family) if self.per_extra_card else self.needs

    def worth(self, cards: int) -> int:
        return self.points + self.per_extra_card * (cards - self.needs)


DRY = (Attribute.MOE,)

YAKU = {
    yaku.key: yaku
    for yaku in (
        Yaku("three_moe", MOE_FAMILY, core=DRY, needs=3, points=5),
        Yaku("rainy_four_moe", MOE_FAMILY, needs=4, points=7, replaces=("three_moe",)),
        Yaku("four_moe", MOE_FAMILY, core=DRY, needs=4, points=8, replaces=("three_moe", "rainy_four_moe")),
        Yaku("five_moe", MOE_FAMILY, needs=5, points=10, replaces=("three_moe", "rainy_four_moe", "four_moe")),
        Yaku("glasses", GLASSES_FAMILY, needs=5, points=1, per_extra_card=1),
        Yaku(
            "kansai_glasses",
            GLASSES_FAMILY,
            core=(Attribute.KANSAI,),
            needs=3,
            points=5,
            per_extra_card=1,
            replaces=("glasses",),
        ),
        Yaku("sisters", SISTER_FAMILY, needs=5, points=1, per_extra_card=1),
        Yaku(
            "step_and_blood_sisters",
            SISTER_FAMILY,
            core=STEP_AND_BLOOD,
            needs=3,
            points=5,
            per_extra_card=1,
            replaces=("sisters",),
        ),
        Yaku("sword", FANTASY_FAMILY, core=(Attribute.SWORD,), needs=3, points=5),
        Yaku("ears", FANTASY_FAMILY, core=(Attribute.EARS,), needs=3, points=5),
        Yaku("miko", FANTASY_FAMILY, core=(Attribute.MIKO,), needs=3, points=5),
        Yaku("fantasy", FANTASY_FAMILY, needs=5, points=1, per_extra_card=1),
        Yaku("plain", PLAIN_FAMILY, needs=7, points=1, per_extra_card=1),
        Yaku("otoko", PLAIN_FAMILY, core=(Attribute.MAN,), needs=3, points=0),
    )
}


@dataclass(frozen=True)
class Item:
    yaku: str
    cards: int
    points: int


@dataclass(frozen=True)
class Score:
    """An itemised score. It may hold a yaku and still be worth nothing: `otoko`."""

    items: tuple[Item, ...] = ()
    doubled: bool = False

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items) * (2 if self.doubled else 1)

    @property
    def yaku(self) -> dict[str, int]:
        """Each yaku's points before doubling."""
        return {item.yaku: item.points for item in self.items}


def score(pile: Pile, glasses_rule: GlassesRule = GlassesRule.OFF) -> Score:
    made = [yaku for yaku in YAKU.values() if yaku.is_made(pile)]
    replaced = {key for yaku in made for key in yaku.replaces}
    items = tuple(
        Item(yaku.key, cards := yaku.cards_in(pile), yaku.worth(cards)) for yaku in made if yaku.key not in replaced
    )
    return Score(items, doubled=any(item.yaku in glasses_rule.doubling_yaku for item in items))


# Play asks for a pile's yaku after every turn. So a pile is packed into one number, with a few bits to count each
# attribute, and each family's part of that number is scored only once.
_BITS = 6
_ONE = {attribute: 1 << _BITS * index for index, attribute in enumerate(Attribute)}
_ALL = {attribute: one * (2**_BITS - 1) for attribute, one in _ONE.items()}
_FAMILY_MASKS = [sum(_ALL[attribute] for attribute in family) for family in FAMILIES]


def yaku_in(cards: Cards) -> tuple[Item, ...]:
    """The same as `score(pile_of(cards)).items`, and many times faster."""
    packed = sum([_ONE[card.attribute] for card in cards])
    items: tuple[Item, ...] = ()
    for mask in _FAMILY_MASKS:
        items += _yaku_in_family(packed & mask)
    return items


@cache
def _yaku_in_family(packed: int) -> tuple[Item, ...]:
    return score({attribute: (packed & _ALL[attribute]) // one for attribute, one in _ONE.items()}).items
