"""What a table's page holds before its script asks for the view: the words, and a drawing of every card."""

from typing import Any

from django.utils.translation import gettext as _

from games.contract import Data
from games.ikki.row import ATHLETES
from games.moemoe.cards import Card
from games.moemoe.deck import deck_in
from games.registry import GAMES
from scoring.games import scorer_for
from scoring.games.moemoe.tags import ATTRIBUTE_ORDER, FAMILY_NAMES
from scoring.games.moemoe.words import ATTRIBUTE_NAMES


def table_context(game: str, rules: Data, equipment: Data, **setup: object) -> dict[str, Any]:
    """`setup` is for the script: where it gets its views."""
    scorer, rules = scorer_for(game), GAMES[game].read_rules(rules)
    return {
        "game": game,
        "scorer": scorer,
        "partials": {name: f"play/{game}/_{name}.html" for name in ("board", "side", "pieces")},
        "setup": {"game": game, **setup},
        "rules": scorer.rules_form.summary(rules),
        **scorer.rules_context(rules),
        **_PIECES[game](equipment),
    }


def _moemoe_pieces(equipment: Data) -> dict[str, Any]:
    """The whole deck in its own order, which says nothing of any deal."""
    deck = deck_in(equipment)
    cards = [(card, _label(card), FAMILY_NAMES[card.attribute], ATTRIBUTE_ORDER[card.attribute]) for card in deck.cards]
    return {"deck": deck, "cards": cards}


def _label(card: Card) -> str:
    label = _("%(attribute)s of %(category)d") % {
        "attribute": ATTRIBUTE_NAMES[card.attribute],
        "category": card.category,
    }
    return f"{card.name} ({label})" if card.name else label


def _ikki_pieces(equipment: Data) -> dict[str, Any]:
    return {"athletes": ATHLETES}


_PIECES = {"moemoe": _moemoe_pieces, "ikki": _ikki_pieces}
