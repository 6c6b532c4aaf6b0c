"""Ikki Tousen's terms and errors in the reader's language."""

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.ikki.match import PRINCESSES, Deal, Match, Purpose
from scoring.forms import Names
from scoring.wording import Words, listed

TERMS: Words = {
    PRINCESSES: _("princesses"),
    Purpose.GAME: _("a new game"),
    Purpose.REPLAY: _("a replay"),
    Purpose.DECIDER: _("a deciding game"),
}

ERRORS: Words = {
    "impossible_score": _("%(score)d is impossible. The 5 always ends face up, so the most is %(most)d. Count again."),
    "five_face_down": _("The 5 cannot be left face down: a row ends only when the 5 is turned up."),
    "not_athletes": _("“face_down” must be a list of different numbers from 1 to 9."),
    "athletes_missing": _("A row has each of 1 to 9 once. Missing: %(cards)s."),
    "not_a_table": _("“plays” must be a list of 2 to %(most)d rows, with null for a seat that did not play."),
    "not_true_or_false": _("“%(name)s” must be true or false."),
    "wrong_points": _("The row scores %(points)d, not %(claimed)d."),
    "wrong_players": _("Other players are due to play this one: those in seats %(seats)s."),
    "hyper_forbidden": _("The hyper card is not allowed in this match."),
    "same_stakes": _("A replay is for the same stakes. Only a player who staked two princesses has the hyper card."),
    "tie_is_replayed": _("A tie for lowest is replayed. Give the places, to say who won the replay."),
    "most_games_wins": _("Most games won takes the match, and totals cannot show that. Give the places too."),
    "one_winner": _("A tie for first is played off, so only one player can be first."),
    "absent_winner": _("An absent player comes last, and cannot be the winner."),
    "cannot_have_won": _(
        "With %(score)d against %(lowest)d, the winner cannot have won enough games. The lowest score wins a game. "
        "Check the scores and the winner."
    ),
    "not_among_level": _("The winner must be one of the players who are level for first."),
}


def heading(purpose: Purpose, game: int) -> str:
    if purpose is Purpose.GAME:
        return gettext("Game %d") % game
    return pgettext("after a tie", "Replay") if purpose is Purpose.REPLAY else gettext("Deciding game")


def next_heading(match: Match) -> str:
    return heading(match.purpose, match.games + 1)


def deal_heading(deal: Deal) -> str:
    return heading(deal.purpose, deal.game)


def told(deal: Deal, names: Names) -> str:
    """Such as "Game 1: Aoi 12, Ren 20. Aoi wins."."""
    values = {
        "game": deal_heading(deal),
        "scores": listed([f"{names[seat]} {play.score}" for seat, play in deal.plays.items()]),
        "lowest": listed([names[seat] for seat in deal.lowest]),
    }
    if len(deal.lowest) > 1:
        return gettext("%(game)s: %(scores)s. To replay: %(lowest)s.") % values
    return gettext("%(game)s: %(scores)s. %(lowest)s wins.") % values
