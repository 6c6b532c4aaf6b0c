"""MoeMoe's terms and errors in the reader's language."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.moemoe.entries import Outcome
from games.moemoe.yaku import Score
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

TERMS: Words = {**ATTRIBUTE_NAMES, **YAKU_NAMES}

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
    "wrong_points": _("The hand is worth %(points)d, not %(claimed)d."),
    "dealer_unknown": _("Record who deals first."),
    "impossible_turns": _(
        "The deal alternates, so the dealer has finished as many turns as the other player, or one fewer, "
        "and fewer than %(most)d."
    ),
}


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
