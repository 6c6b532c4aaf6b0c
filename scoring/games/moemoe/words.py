"""MoeMoe's terms and errors in the reader's language."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.errors import RuleError
from games.moemoe.entries import Outcome
from games.moemoe.yaku import Score
from scoring.games import scorer_for
from scoring.wording import Words

YAKU_NAMES: Words = {
    "three_moe": _("three moe"),
    "rainy_four_moe": _("rainy four moe"),
    "four_moe": _("four moe"),
    "five_moe": _("five moe"),
    "glasses": _("glasses"),
    "kansai_glasses": _("Kansai glasses"),
    "sisters": _("sisters"),
    "step_and_blood_sisters": _("step and blood sisters"),
    "sword": _("sword"),
    "ears": _("ears"),
    "miko": _("miko"),
    "fantasy": _("fantasy"),
    "plain": _("plain"),
    "otoko": _("otoko"),
}

ATTRIBUTE_NAMES: Words = {
    "moe": pgettext_lazy("attribute", "moe"),
    "rain": _("rain"),
    "glasses": _("glasses"),
    "kansai": _("Kansai glasses"),
    "sister": _("sister"),
    "step_sister": _("step sister"),
    "blood_sister": _("blood sister"),
    "sword": _("sword"),
    "ears": _("ears"),
    "miko": _("miko"),
    "fantasy": _("fantasy"),
    "plain": _("plain"),
    "man": _("man"),
}

# What fits on a drawn card.
SHORT_NAMES: Words = {
    **ATTRIBUTE_NAMES,
    "glasses": pgettext_lazy("on a card", "glasses"),
    "kansai": pgettext_lazy("on a card", "Kansai"),
    "step_sister": pgettext_lazy("on a card", "step"),
    "blood_sister": pgettext_lazy("on a card", "blood"),
}

DEPTH_NAMES: Words = {
    "totals": pgettext_lazy("depth of checking", "totals"),
    "yaku": pgettext_lazy("depth of checking", "yaku"),
    "cards": pgettext_lazy("depth of checking", "cards"),
    "moves": pgettext_lazy("depth of checking", "moves"),
}

_HEADING_WORDS: Words = {
    "hand": _("a hand"),
    "dealer": _("the choice of dealer"),
    "so_far": _("the score so far"),
    "last_hand": _("the call of the last hand"),
}

TERMS: Words = {**ATTRIBUTE_NAMES, **YAKU_NAMES, **_HEADING_WORDS}

ERRORS: Words = {
    "too_many_cards": _("%(held)d cards of %(attributes)s are too many: a deck has at most %(most)d."),
    "no_such_deck": _("No deck holds all of these cards: it would need %(cards)d, and has %(most)d. Count again."),
    "no_yaku": _("Choose the winner's yaku."),
    "two_moe_yaku": _("Only the best moe yaku counts. Choose one of: %(yaku)s."),
    "counts_differ": _("These count the same cards, so their numbers must agree: %(yaku)s."),
    "too_few_for_yaku": _("With the yaku chosen, “%(yaku)s” has at least %(least)d cards, not %(held)d."),
    "too_many_for_yaku": _(
        "With the yaku chosen, “%(yaku)s” has at most %(most)d cards, not %(held)d. Is another yaku missing?"
    ),
    "too_many_points": _("No hand is worth %(points)d. It cannot be more than %(most)d."),
    "no_such_points": _("No hand is worth exactly %(points)d. Add it up again."),
    "pile_too_large": _("That takes %(held)d cards, and a player can capture at most %(most)d in a hand. Count again."),
    "too_many_captures": _(
        "Cards are taken in pairs of one category. These would need %(captures)d captures, and a hand has %(most)d."
    ),
    "too_few_hands": _("These scores cannot be made in the number of hands played (%(hands)d). Check them."),
    "other_dealer": _(
        "This hand was recorded with the other player as dealer. Check the hands before it, or enter it by its yaku."
    ),
    "wrong_points": _("The hand is worth %(points)d, not %(claimed)d."),
    "dealer_unknown": _("Record who deals first."),
    "impossible_turns": _(
        "The deal alternates, so the dealer has finished as many turns as the other player, or one fewer, "
        "and fewer than %(most)d."
    ),
    "pile_has_no_yaku": _("These cards make no yaku."),
    # Records
    "neither_pile_nor_hand": _("A record needs a “pile”, or else “hands”, “field”, “stock” and “turns”."),
    "not_a_list": _("“%(name)s” must be a list of values."),
    "missing_key": _("“%(name)s” is missing."),
    "unknown_card": _("The deck has no card “%(card)s”."),
    "card_twice": _("The card %(card)s is listed twice."),
    "not_the_deck": _("The deal is not the deck. Dealt more than once: %(twice)s. Missing: %(missing)s."),
    "needs_redeal": _("All four cards of a category are in the opening field, so the cards must be dealt again."),
    "card_not_held": _("The player does not hold %(card)s."),
    "wrong_draw": _("The top card of the stock is %(top)s, not %(card)s."),
    "other_category": _("%(card)s cannot take %(taken)s, which is of another category."),
    "not_on_field": _("%(card)s cannot take %(taken)s, which is not on the field."),
    "taken_twice": _("%(card)s takes the same card twice."),
    "must_take": _("%(card)s must take %(cards)s."),
    "must_take_one": _("%(card)s must take exactly one of %(cards)s."),
    "call_missing": _("The turn made or raised a yaku, so the player must call “stop” or “moemoe”."),
    "call_not_due": _("No call is due: the turn neither made a yaku nor raised one."),
    "play_after_stop": _("Play goes on after a player has stopped."),
    "play_after_end": _("Play goes on after both hands are empty."),
    "hand_unfinished": _("The hand is not over: nobody has stopped, and there are cards left to play."),
    "deal_size": _("Choose %(needs)d cards, not %(cards)d."),
    # Decks
    "deck_size": _("A deck has %(needs)d cards, and this has %(cards)d."),
    "category_count": _("A deck has %(needs)d categories, and this has %(categories)d."),
    "category_size": _("A category has %(needs)d cards, and “%(category)s” has %(cards)d."),
    "name_too_long": _("“%(name)s…” is too long. A name can have %(most)d characters."),
    "needs_exactly": _("The manual has exactly %(needs)d of %(attributes)s, and this deck has %(cards)d."),
    "needs_at_least": _("The manual has at least %(needs)d of %(attributes)s, and this deck has %(cards)d."),
    "examples_need": _(
        "The manual's examples need at least %(needs)d of %(attributes)s, and this deck has %(cards)d. Check the list."
    ),
}


def explain(error: RuleError) -> str:
    return scorer_for("moemoe").explain(error)


def itemised(score: Score) -> str:
    """Such as "(glasses 2 + sword 5) × 2 = 14"."""
    terms = " + ".join(f"{YAKU_NAMES[item.yaku]} {item.points}" for item in score.items)
    if score.doubled:
        terms = f"({terms}) × 2" if len(score.items) > 1 else f"{terms} × 2"
    return f"{terms} = {score.points}" if score.doubled or len(score.items) > 1 else terms


def sums(outcome: Outcome) -> str:
    if outcome.winner is None:
        return gettext("Void hand")
    return itemised(outcome.score) if outcome.score else gettext("%d (points only)") % outcome.points
