"""The rules' errors, as sentences in the reader's language."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from games.errors import RuleError
from scoring.bidi import isolated

Words = Mapping[str, StrOrPromise]

ERRORS: Words = {
    "not_in_range": _("“%(name)s” must be a whole number from %(least)d to %(most)d."),
    "wrong_length": _("“%(name)s” must be a list of %(count)d."),
    "not_an_option": _("“%(value)s” is not known for “%(name)s”. Use one of: %(options)s."),
    "not_an_object": _("“%(name)s” must be a JSON object."),
    "not_a_ranking": _("The places do not make a ranking. Players who are level share a place, as in 1, 1, 3."),
    "places_contradict_scores": _("The places do not agree with the scores."),
    "unknown_entry": _("This game has no “%(kind)s” entry."),
    "match_over": _("The match was already over."),
    "other_sort_due": _("This was entered as %(entered)s, but at that point %(due)s is due."),
    "other_number_due": _("This was entered for another point in the match. Check it against the sheet."),
    "lost_its_game": _("This was entered as %(entered)s after a game that no longer counts."),
    "nobody_absent": _("Say who is absent."),
    "not_level": _("A winner can be decided only when play has ended level."),
    "nothing_to_undo": _("There is nothing to undo."),
    "no_such_entry": _("That entry has since been corrected or undone."),
    "wrong_seed": _("These cards are not the deal that the seed gives."),
    "wrong_commitment": _("The commitment is not the SHA-256 of the record's seed."),
    "old_version": _("The table has moved on since you last saw it. Look again."),
    "not_offered": _("That is not possible at this point of the hand."),
    "not_playable_online": _("This game cannot be played on the site."),
    "sheet_full": _("A sheet holds at most %(most)d entries."),
}


def explain(error: RuleError, errors: Words | None = None, terms: Words | None = None) -> str:
    """A value that is a tuple holds a game's terms, such as yaku, and is named in the reader's language."""
    values = {
        name: listed([str((terms or {}).get(term, term)) for term in value]) if isinstance(value, tuple) else value
        for name, value in error.values.items()
    }
    return str({**ERRORS, **(errors or {})}[error.code]) % values


def listed(names: list[str]) -> str:
    return pgettext("between the items of a list", ", ").join(map(isolated, names))
