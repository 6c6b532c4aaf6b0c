from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.translation import gettext as _

from games.contract import Data
from games.moemoe.cards import FAMILIES, Attribute, Card
from games.moemoe.deck import Deck
from games.moemoe.entries import Depth
from games.moemoe.match import Match
from games.moemoe.table import Table
from scoring.deal_check import deal_check
from scoring.fold import Line
from scoring.forms import Names
from scoring.games.moemoe import words
from scoring.games.moemoe.forms import match_in
from scoring.games.moemoe.replay import frames

register = template.Library()
register.filter(words.sums)
register.filter(words.itemised)

FAMILY_NAMES = {attribute: family[0] for family in FAMILIES for attribute in family}
ATTRIBUTE_ORDER = {attribute: index for index, attribute in enumerate(Attribute)}
# In bytes of UTF-8, which is three Japanese characters. A longer label is set in smaller type.
WIDEST_LABEL = 9


@register.filter
def turns_left(match: Match, seat: int) -> int:
    return max(0, match.rules.dealer_turns - match.turns_done[seat])


@register.filter
def yaku_name(key: str) -> str:
    return str(words.YAKU_NAMES[key])


@register.filter
def attribute_name(attribute: Attribute) -> str:
    return str(words.ATTRIBUTE_NAMES[attribute])


@register.filter
def art(attribute: str) -> str:
    """Every card of an attribute has the same drawing, so any event's deck can be drawn."""
    return static(f"cup/moemoe/art/{attribute}.svg")


@register.filter
def by_category(cards: Iterable[Card]) -> list[list[Card]]:
    ordered = sorted(cards, key=lambda card: (card.category, card.id))
    return [list(members) for _, members in groupby(ordered, key=lambda card: card.category)]


@register.filter
def recorded(rows: Iterable[Any]) -> list[Line]:
    """The lines of a sheet whose hands have moves."""
    lines = [row.line for row in rows if row.topic == "hand" and not row.problem]
    return [line for line in lines if (hand := match_in(line.after).latest) and hand.outcome.record]


@register.inclusion_tag("games/moemoe/_card.html")
def card_face(card: Card, deck: Deck) -> dict[str, Any]:
    name, attribute = deck.category_of(card), str(words.SHORT_NAMES[card.attribute])
    return {
        "card": card,
        # Its number is always drawn: it tells categories apart where a small card cuts the name short.
        "category": "" if name.lstrip("0") == str(card.category) else name,
        "family": FAMILY_NAMES[card.attribute],
        "art": art(card.attribute),
        "attribute": attribute,
        "is_long": len(attribute.encode()) > WIDEST_LABEL,
        "order": ATTRIBUTE_ORDER[card.attribute],
    }


@register.inclusion_tag("games/moemoe/_depth.html")
def depth_mark(depth: Depth) -> dict[str, Any]:
    return {"name": words.DEPTH_NAMES[depth]}


@register.inclusion_tag("games/moemoe/_table.html")
def drawn_table(table: Table, deck: Deck, names: Names) -> dict[str, Any]:
    """`names` begin with the dealer's."""
    piles = [sorted(pile, key=lambda card: ATTRIBUTE_ORDER[card.attribute]) for pile in table.piles]
    seats = [{"index": seat, "name": names[seat], "hand": table.hands[seat], "pile": piles[seat]} for seat in (0, 1)]
    return {"table": table, "deck": deck, "dealer": seats[0], "other": seats[1]}


@register.inclusion_tag("games/moemoe/_replay.html")
def replay(line: Line, names: Names) -> dict[str, Any]:
    match = match_in(line.after)
    assert match.latest is not None
    hand, record = match.latest, match.latest.outcome.record
    assert record is not None
    dealer = line.entry.data.get("dealer", hand.dealer)
    names = [names[dealer], names[1 - dealer]]
    return {
        "entry": line.entry,
        "hand": hand,
        "deck": match.deck,
        "names": names,
        "deal": record.deal,
        "drawn": record.deal.stock[: len(record.deal.stock) - len(record.end.stock)],
        "frames": frames(record, names, match.rules.glasses_rule),
    }


@register.inclusion_tag("games/_deal_check.html")
def check_of_deal(entry: Data, deal: Table, number: int) -> dict[str, Any]:
    packets = [*deal.hands, deal.field, *([card] for card in deal.stock)]
    rule = _(
        "The cards are put in ascending order of the SHA-256 of “SEED:CARD”: "
        "eight to the dealer, eight to the other player, eight to the field, and then the stock."
    )
    return deal_check(entry, {"": [[card.id for card in packet] for packet in packets]}, rule) | {"number": number}
