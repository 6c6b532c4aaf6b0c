"""A friendly match in which one person, in seat 0, plays against bots."""

from random import Random
from typing import Any

from games.bout import NEXT
from games.friendly import Friendly

PERSON = 0


def opened(match: Friendly, random: Random) -> Friendly:
    """As far as the person's first move."""
    return match if match.moves(PERSON) else _answered(match, random, may_go_on=False)


def view(match: Friendly) -> dict[str, Any]:
    return match.view(PERSON) | ({"moves": [NEXT]} if _only_bots_go_on(match) else {})


def play(match: Friendly, version: object, move: object, random: Random) -> Friendly:
    """The person's move, and the bots' answers to it. A repeat gives the same match."""
    if _only_bots_go_on(match) and (version, move) == (match.version(PERSON), NEXT):
        return _answered(match, random, may_go_on=True)
    after = match.play(PERSON, version, move, random)
    return match if after is match else _answered(after, random, may_go_on=move == NEXT)


def _only_bots_go_on(match: Friendly) -> bool:
    """A replay among bots waits for the person's word too, or they would never see the tie."""
    return match.bout.phase == "between" and not match.moves(PERSON)


def _answered(match: Friendly, random: Random, may_go_on: bool) -> Friendly:
    """One move from each bot, so that they keep pace with the person, and more while the person has none."""
    while True:
        before = match
        for seat in range(PERSON + 1, len(match.bout.versions)):
            may_go_on &= match.bout.phase == "between"
            if (may_go_on or match.bout.phase == "playing") and (move := match.bot_move(seat, random)):
                match = match.play(seat, match.version(seat), move, random)
        if match is before or match.moves(PERSON):
            return match
