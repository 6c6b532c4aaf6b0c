"""A recorded hand in words, with where each move puts its cards, so that a page can step through it alone."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.moemoe.cards import Card, pile_of
from games.moemoe.records import Record
from games.moemoe.rules import GlassesRule
from games.moemoe.table import Call, Lay, Move, Step, Table
from games.moemoe.yaku import score
from scoring.forms import Names
from scoring.games.moemoe.words import ATTRIBUTE_NAMES, itemised
from scoring.wording import listed


@dataclass(frozen=True)
class Frame:
    turn: int
    text: str
    # As JSON: the zone that each card of the move goes to, by its id.
    moved: str
    stock: int


def frames(record: Record, names: Names, rule: GlassesRule) -> list[Frame]:
    """`names` begin with the dealer's."""
    return [
        Frame(before.turn, tell(before, move, after, names, rule), _moved(move, before.seat), len(after.stock))
        for before, move, after in record.steps()
    ]


def tell(before: Table, move: Move, after: Table, names: Names, rule: GlassesRule) -> str:
    if isinstance(move, Call):
        values = {"sums": itemised(score(pile_of(before.piles[before.seat]), rule))}
        sentence = _("%(name)s stops: %(sums)s.") if move is Call.STOP else _("%(name)s plays on, holding %(sums)s.")
    else:
        values = {"card": _named(move.card), "taken": listed([_named(card) for card in move.takes])}
        sentence = _lay_sentence(before.step, move)
    text = sentence % {"name": names[before.seat], **values}
    return " ".join([text, _("Nobody has stopped, so the hand is void.")]) if after.step is Step.VOID else text


def _lay_sentence(step: Step, lay: Lay) -> str:
    if step is Step.PLAY:
        return _("%(name)s lays %(card)s and takes %(taken)s.") if lay.takes else _("%(name)s lays %(card)s.")
    return _("%(name)s turns over %(card)s and takes %(taken)s.") if lay.takes else _("%(name)s turns over %(card)s.")


def _named(card: Card) -> str:
    return f"{card.name or card.id} ({ATTRIBUTE_NAMES[card.attribute]})"


def _moved(move: Move, seat: int) -> str:
    if isinstance(move, Call):
        return "{}"
    zone = f"pile-{seat}" if move.takes else "field"
    return json.dumps({card.id: zone for card in (move.card, *move.takes)})
